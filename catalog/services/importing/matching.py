"""Which paper of the catalog a record is about."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field

from catalog.models import Appearance, Identifier, Paper, TextVersion
from catalog.services.importing.entries import Entry
from catalog.text.names import words

Key = tuple[str, str]


@dataclass(eq=False, slots=True)
class Known:
    """A paper, stored or about to be, with what identifies it."""

    paper: Paper
    identifiers: list[Identifier] = field(default_factory=list)
    appearances: list[Appearance] = field(default_factory=list)
    texts: list[TextVersion] = field(default_factory=list)

    @property
    def keys(self) -> list[Key]:
        keys = [("id", self.paper.public_id), *((row.scheme, row.value) for row in self.identifiers)]
        keys += [("fingerprint", text.fingerprint) for text in self.texts if text.fingerprint]
        return keys if self.paper.title_is_provisional else [*keys, ("title", self.paper.title_key)]


class Matcher:
    """Holds the papers that a batch of entries might be about, for one transaction."""

    def __init__(self, entries: Sequence[Entry]) -> None:
        self._by_key: dict[Key, list[Known]] = defaultdict(list)
        papers = Paper.objects.filter(pk__in=_candidate_ids(entries)).select_related("text").order_by("pk")
        for paper in papers.prefetch_related("identifiers", "appearances", "texts"):
            self.learn(Known(paper, [*paper.identifiers.all()], [*paper.appearances.all()], [*paper.texts.all()]))

    def learn(self, known: Known) -> None:
        for key in known.keys:
            if known not in self._by_key[key]:
                self._by_key[key].append(known)

    def is_taken(self, identifier: Key) -> bool:
        return bool(self._by_key.get(identifier))

    def match(self, entry: Entry) -> Known | None:
        for key in (("id", entry.public_id or ""), *entry.record.identifiers):
            if found := self._by_key.get(key):
                return found[0]
        same_abstract = self._by_key.get(("fingerprint", entry.fingerprint), [])
        for known in self._by_key.get(("title", entry.title_key), []):
            families = (author["family"] for author in known.paper.authors)
            if known in same_abstract or _are_compatible(families, (author.family for author in entry.record.authors)):
                return known
        # One abstract under two titles proves nothing: real files have such slips.
        return next((known for known in same_abstract if known.paper.title_is_provisional or not entry.title_key), None)


def _candidate_ids(entries: Sequence[Entry]) -> set[int]:
    values = {value for entry in entries for _, value in entry.record.identifiers}
    titles = {entry.title_key for entry in entries} - {""}
    fingerprints = {entry.fingerprint for entry in entries} - {""}
    public_ids = {entry.public_id for entry in entries if entry.public_id}
    return {
        *Identifier.objects.filter(value__in=values).order_by().values_list("paper_id", flat=True),
        *Paper.objects.filter(title_key__in=titles).values_list("pk", flat=True),
        *TextVersion.objects.filter(fingerprint__in=fingerprints).values_list("paper_id", flat=True),
        *Paper.objects.filter(public_id__in=public_ids).values_list("pk", flat=True),
    }


def _are_compatible(ours: Iterable[str], theirs: Iterable[str]) -> bool:
    """Most of the shorter list of family names is in the longer: lists get cut short, and papers gain authors."""
    first, second = ({parts[-1] for name in names if (parts := words(name))} for names in (ours, theirs))
    return 2 * len(first & second) > min(len(first), len(second))
