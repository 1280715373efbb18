"""Finding the papers of the catalog that a record might be about."""

from collections import Counter, defaultdict
from collections.abc import Container, Hashable, Iterable, Iterator, Sequence
from dataclasses import replace
from typing import Any

from django.db.models import Prefetch

from catalog.batching import batches
from catalog.formats.entries import ImportEntry
from catalog.models import Appearance, BlockingKey, CitationKey, Document, Identifier, MergedPaper, Paper, TextVersion
from catalog.services import bulk
from catalog.services.importing.identity import Verdict, is_enough_for_a_pdf, is_front_matter, judge
from catalog.services.importing.known_papers import KnownPaper
from catalog.text.citation_keys import fault_in

# So that a file with one title or abstract ten thousand times does not take the square of that.
_MAX_PAPERS_A_KEY = 30
_MAX_PAPERS_BY_BLOCKING_KEYS = 5


class Candidates:
    """Papers by all that identifies them."""

    def __init__(self) -> None:
        self._by_key: dict[Hashable, list[KnownPaper]] = {}

    def learn(self, known: KnownPaper, blocking_keys: Iterable[int]) -> None:
        for key in (*blocking_keys, *_keys_of(known)):
            if (papers := self._by_key.get(key)) is None:
                self._by_key[key] = [known]
            elif known not in papers:
                papers.append(known)
                if len(papers) > _MAX_PAPERS_A_KEY:
                    del papers[_MAX_PAPERS_A_KEY // 2]  # the oldest and the newest stay

    def is_taken(self, identifier: tuple[str, str]) -> bool:
        return identifier in self._by_key

    def verdicts(self, entry: ImportEntry) -> list[Verdict]:
        """The strongest first."""
        if entry.pdf and (owners := self._by_key.get(("pdf", entry.pdf.sha256))):
            return [Verdict(owners[0], strength=4, is_by_identifier=True)]
        keys = (("id", entry.public_id), *entry.record.identifiers, ("title", entry.title_key))
        weaker = (("fingerprint", entry.fingerprint), ("cited", entry.record.citation_key.lower()))
        if self._by_key.keys().isdisjoint((*keys, *weaker, *entry.blocking_keys)):  # as for most records
            return []
        found = [known for key in (*keys, *weaker) for known in self._by_key.get(key, ())]
        if by_blocking_keys := [
            known for blocking_key in entry.blocking_keys for known in self._by_key.get(blocking_key, ())
        ]:
            found += [known for known, _ in Counter(by_blocking_keys).most_common(_MAX_PAPERS_BY_BLOCKING_KEYS)]
        verdicts = filter(None, (judge(entry, known) for known in dict.fromkeys(found)))
        ranked = sorted(verdicts, key=lambda verdict: -verdict.strength)
        if ranked and all(verdict.doubt for verdict in ranked) and is_enough_for_a_pdf(entry, ranked[0]):
            ranked[0] = replace(ranked[0], doubt="")
        return ranked


def _keys_of(known: KnownPaper) -> Iterator[tuple[str, str]]:
    for row in known.identifiers:
        yield row.scheme, row.value
    for public_id in known.public_ids:
        yield "id", public_id
    for digest in known.digests:
        yield "pdf", digest
    for key in known.citation_keys:
        yield "cited", key
    for title in known.title_keys:
        yield "title", title
    for text in known.texts:
        if text.fingerprint:
            yield "fingerprint", text.fingerprint


class Matcher(Candidates):
    """Holds the papers that a batch of entries might be about, for one transaction."""

    def __init__(self, entries: Sequence[ImportEntry], papers_of_this_file: Container[int]) -> None:
        super().__init__()
        self.by_id: dict[int, KnownPaper] = {}
        formerly = {entry.former.paper_id for entry in entries if entry.former and entry.former.paper_id}
        blocking_keys_by_paper = _papers_by_blocking_keys(entries)
        cited = _papers_by_citation_keys(entries)
        appearances = Prefetch("appearances", Appearance.objects.select_related("venue"))
        for ids in batches(sorted({*blocking_keys_by_paper, *_candidate_ids(entries), *formerly, *cited}), 5000):
            papers = Paper.objects.filter(pk__in=ids).select_related("text").order_by("pk")
            documents = defaultdict(list)
            for document in Document.objects.filter(paper__in=ids).only("paper", "sha256", "filled_fields"):
                documents[document.paper_id].append(document)
            for paper in papers.prefetch_related("identifiers", appearances, "texts", "merged"):
                parts = (paper.identifiers, paper.appearances, paper.texts, paper.merged)
                known = KnownPaper(paper, *(list(part.all()) for part in parts))  # type: ignore[arg-type]
                known.is_in_this_file = paper.pk in papers_of_this_file
                known.citation_keys.update(cited.get(paper.pk, ()))
                for document in documents.get(paper.pk, ()):
                    known.add_pdf(document)
                self.by_id[paper.pk] = known
                self.learn(known, blocking_keys_by_paper.get(paper.pk, ()))


def _papers_by_blocking_keys(entries: Sequence[ImportEntry]) -> dict[int, list[int]]:
    """Between two titled papers one shared blocking key is nearly always a stock phrase, and not worth loading the
    paper.
    """
    found = defaultdict(list)
    for blocking_key, paper_id in _capped(
        bulk.look_up(BlockingKey, "key", {blocking_key for entry in entries for blocking_key in entry.blocking_keys})
    ):
        found[paper_id].append(blocking_key)
    of_untitled = {blocking_key for entry in entries if not entry.title_key for blocking_key in entry.blocking_keys}
    weak = {
        paper_id
        for paper_id, blocking_keys in found.items()
        if len(blocking_keys) == 1 and blocking_keys[0] not in of_untitled
    }
    titled = Paper.objects.filter(title_is_provisional=False, former_title_key=None)
    for ids in batches(weak, 5000):
        for paper_id in titled.filter(pk__in=ids).values_list("pk", flat=True):
            del found[paper_id]
    return found


def _papers_by_citation_keys(entries: Sequence[ImportEntry]) -> dict[int, list[str]]:
    wanted = {key.lower() for entry in entries if (key := entry.record.citation_key) and not fault_in(key)}
    keys = defaultdict(list)
    found: dict[int, list[str]] = defaultdict(list)
    for key, public_id in bulk.look_up(CitationKey, "folded", wanted, "public_id"):
        keys[public_id].append(key)
    for model, column in ((Paper, "id"), (MergedPaper, "paper_id")):
        for public_id, paper_id in bulk.look_up(model, "public_id", set(keys), column):
            found[paper_id] += keys[public_id]
    return found


def _candidate_ids(entries: Sequence[ImportEntry]) -> set[int]:
    values = {value for entry in entries for _, value in entry.record.identifiers}
    titles = {entry.title_key for entry in entries if entry.title_key and not is_front_matter(entry.plain_title)}
    public_ids = {entry.public_id for entry in entries if entry.public_id}
    found = (
        bulk.look_up(Identifier, "value", values),
        bulk.look_up(Paper, "title_key", titles, "id"),
        bulk.look_up(Paper, "former_title_key", titles, "id"),
        bulk.look_up(Paper, "public_id", public_ids, "id"),
        bulk.look_up(MergedPaper, "title_key", titles),
        bulk.look_up(MergedPaper, "public_id", public_ids),
        bulk.look_up(TextVersion, "fingerprint", {entry.fingerprint for entry in entries} - {""}),
        bulk.look_up(Document, "sha256", {entry.pdf.sha256 for entry in entries if entry.pdf}),
    )
    return {paper_id for pairs in found for _, paper_id in _capped(pairs)}


def _capped(pairs: Iterable[tuple[Any, int]]) -> list[tuple[Any, int]]:
    by_key = defaultdict(list)
    for key, paper_id in sorted(pairs):
        by_key[key].append(paper_id)
    half = _MAX_PAPERS_A_KEY // 2
    return [(key, pk) for key, ids in by_key.items() for pk in (ids[:half] + ids[half:][-half:])]
