"""Claims, decisions, tags and annotations from a catalog's own export, and results from evaluation tables.

A new paper gets all of them. A paper that is already here gets what people did, and only where nobody here has.
"""

from collections.abc import Sequence
from typing import Any

from django.db.models import Manager

from catalog.formats.curation import BenchmarkEntry, ClaimEntry, Curation, NameEntry
from catalog.formats.curation_fields import Judged
from catalog.formats.json_dialects import evaluation_tables
from catalog.models import (
    FROM_THE_ABSTRACT,
    Claim,
    Comparison,
    Paper,
    PaperBenchmark,
    PaperLink,
    PaperMethod,
    PaperTag,
    PaperTopic,
    Result,
    Tag,
    TextVersion,
)
from catalog.services.claims.claim_benchmarks import untie_benchmark
from catalog.services.history import Changes
from catalog.services.importing.known_papers import KnownPaper
from catalog.services.importing.named_rows import benchmarks_named, methods_named, topics_named
from catalog.services.importing.restored_names import NamesInRecord, RestoredNames
from catalog.services.importing.restored_tables import NamesInTables, restore_tables
from catalog.services.importing.team_work import People, aware, restore_annotations, restore_cells
from catalog.services.new_rows import NewRows
from catalog.services.papers.texts import text_version
from catalog.services.taxonomy.name_lookup import NameIndex, rows_named
from catalog.services.taxonomy.namesakes import tell_apart
from catalog.text.amounts import result_in_words
from catalog.text.quotes import locate


def restore_curation(changes: Changes, papers: Sequence[tuple[KnownPaper, Curation | None]], are_new: bool) -> None:
    curated = [(known, curation if are_new else _by_people(curation)) for known, curation in papers if curation]
    if not curated:
        return
    restorer = _Restorer(changes, [curation for _, curation in curated], are_new)
    for known, curation in curated:
        restorer.restore(known, curation)
    restorer.new.save(changes)
    tables = [
        restore_tables(changes, known.paper, curation, names, restorer.judgement, are_new)
        for (known, curation), names in zip(curated, restorer.names_by_record, strict=True)
    ]
    for names in (restorer.benchmark_rows, restorer.method_rows) if are_new else ():
        # Another catalog's only PRISM need not be this one's.
        keys = {row.name_key for row in names.plain.rows}
        tell_apart(changes, names.plain.model, keys, {known.paper.pk for known, _ in curated}, names.settled)
    for (known, curation), own_tables in zip(curated, tables, strict=True):
        claims = {entry.id: restorer.claims[known.paper.pk, entry.id] for entry in curation.claims if entry.id}
        restore_annotations(changes, known.paper, curation.annotations, claims, restorer.people, own_tables)
        restore_cells(changes, known.paper, curation.columns)
    if are_new:
        extracted = [known.paper.pk for known, curation in curated if _was_extracted(curation)]
        Paper.objects.filter(pk__in=extracted).update(awaits_extraction=False)


def _was_extracted(curation: Curation) -> bool:
    entries = (*curation.claims, *curation.topics, *curation.benchmarks, *curation.methods)
    return any(entry.origin == "extracted" and not entry.extractor for entry in entries)


def _by_people(curation: Curation) -> Curation:
    def is_touched(entry: Judged) -> bool:
        return entry.status != "suggested" or entry.origin != "extracted" or bool(entry.edited_fields)

    annotated = {annotation.claim for annotation in curation.annotations if annotation.claim}
    return Curation(
        edited_fields=curation.edited_fields,
        earlier_texts=curation.earlier_texts,
        methods=list(filter(is_touched, curation.methods)),
        topics=list(filter(is_touched, curation.topics)),
        benchmarks=list(filter(is_touched, curation.benchmarks)),
        claims=[claim for claim in curation.claims if is_touched(claim) or claim.id in annotated],
        tags=curation.tags,
        annotations=curation.annotations,
        columns=curation.columns,
        namesakes=curation.namesakes,
        documents=curation.documents,
        tables=curation.tables,
        references=curation.references,
    )


class _Restorer:
    def __init__(self, changes: Changes, curations: list[Curation], are_new: bool) -> None:
        self.changes = changes
        self.are_new = are_new
        self.new = NewRows()
        self.people = People()
        self.names_by_record: list[NamesInTables] = []
        self.claims: dict[tuple[int, str | None], Claim] = {}  # by paper and by the id in the file
        claims = [claim for curation in curations for claim in curation.claims]
        self.taken_ids = set(
            Claim.objects.filter(public_id__in=[c.id for c in claims]).values_list("public_id", flat=True)
        )
        self.tags = rows_named(changes, Tag, (tag for curation in curations for tag in curation.tags))
        self.topics = topics_named(changes, [topic for curation in curations for topic in curation.topics])
        benchmarks = benchmarks_named(changes, curations, claims)
        self.benchmark_rows = RestoredNames(changes, benchmarks)
        methods = methods_named(changes, curations, claims)
        self.method_rows = RestoredNames(changes, methods)

    def restore(self, known: KnownPaper, curation: Curation) -> None:
        paper = known.paper
        self.benchmarks = self.benchmark_rows.of_paper(paper.pk, curation, self.are_new)
        self.methods = self.method_rows.of_paper(paper.pk, curation, self.are_new)
        self.names_by_record.append(NamesInTables(self.benchmarks, self.methods))
        self.changes.update(paper, edited_fields=sorted({*paper.edited_fields, *curation.edited_fields}))
        self._restore_links(paper, PaperTopic, self.topics, curation.topics)
        self._restore_links(paper, PaperBenchmark, self.benchmarks, curation.benchmarks)
        self._restore_links(paper, PaperMethod, self.methods, curation.methods)
        tagged = set() if self.are_new else set(paper.tag_links.values_list("tag_id", flat=True))
        for tag in self.tags.all_of(curation.tags):
            if tag.pk not in tagged:
                self.new.add(PaperTag(paper=paper, tag=tag))
        stored = [] if self.are_new else list(paper.claims.prefetch_related("annotations"))
        for entry in curation.claims:
            self.claims[paper.pk, entry.id] = self._restore_claim(known, curation, entry, stored)

    def _restore_links(
        self, paper: Paper, model: type[PaperLink], names: NameIndex | NamesInRecord, entries: Sequence[NameEntry]
    ) -> None:
        links: Manager[Any] = model.objects
        stored = {} if self.are_new else {link.target_id: link for link in links.filter(paper=paper)}
        targets = (
            names.get(entry.name)
            if isinstance(names, NameIndex)
            else names.get(entry.name, getattr(entry, "slug", None))
            for entry in entries
        )
        for target, entry in {target: entry for target, entry in zip(targets, entries, strict=True) if target}.items():
            values = self.judgement(entry)
            if isinstance(entry, BenchmarkEntry):
                values |= {"role": entry.role, "mention": entry.mention or ""}
            link = stored.get(target.pk)
            if link is None:
                self.new.add(model(**{"paper": paper, model.target_field: target, **values}))
            elif link.is_untouched:
                self.changes.update(link, **values)
                if isinstance(link, PaperBenchmark) and link.is_rejected:
                    untie_benchmark(self.changes, link)

    def _restore_claim(self, known: KnownPaper, curation: Curation, entry: ClaimEntry, stored: list[Claim]) -> Claim:
        same = next((claim for claim in stored if claim.public_id == entry.id), None)
        if same := same or next((claim for claim in stored if claim.quote == entry.quote), None):
            is_entry_untouched = (entry.status, entry.origin, entry.edited_fields) == ("suggested", "extracted", [])
            if not same.is_untouched or is_entry_untouched:
                return same
            self.changes.update(same, kind=entry.kind, source=entry.source or "", **self.judgement(entry))
            self.changes.set_related(same, "benchmarks", self.benchmarks.all_of(entry.benchmarks))
            self.changes.delete(list(same.results.all()))
            self.changes.delete(list(same.comparisons.all()))
            self._add_parts(same, entry)
            return same
        claim = Claim(paper=known.paper, kind=entry.kind, quote=entry.quote, **self.judgement(entry))
        claim.quote_is_generated = _is_generated(entry)
        is_from_elsewhere = entry.origin == "person" and entry.source and not entry.quoted_from
        claim.text = (
            None if claim.quote_is_generated or is_from_elsewhere else self._text_quoted(known, curation, entry)
        )
        if claim.text and (span := locate(entry.quote, claim.text.plain)):
            claim.start, claim.end = span
            claim.quote = claim.text.plain[claim.start : claim.end]
        claim.source = entry.source or ("" if claim.text else "Imported without its source")
        if entry.id and entry.id not in self.taken_ids:
            claim.public_id = entry.id
            self.taken_ids.add(entry.id)
        self.new.add(claim, benchmarks=self.benchmarks.all_of(entry.benchmarks))
        self._add_parts(claim, entry)
        return claim

    def _text_quoted(self, known: KnownPaper, curation: Curation, entry: ClaimEntry) -> TextVersion | None:
        earlier = (text_version(text.text, text.kind) for text in curation.earlier_texts)
        for text in (*filter(None, [known.paper.text]), *known.texts, *earlier):
            if entry.quoted_from in (None, text.kind) and locate(entry.quote, text.plain):
                if text.pk is None:
                    text.paper = known.paper
                    self.changes.create_many([text])
                    known.texts.append(text)
                return text
        return None

    def _add_parts(self, claim: Claim, entry: ClaimEntry) -> None:
        outcomes = {method: c.outcome for c in entry.compared_with if (method := self.methods.get(c.method, c.slug))}
        slugs = {c.method: c.slug for c in entry.compared_with}
        for method, outcome in outcomes.items():
            self.new.add(Comparison(claim=claim, method=method, outcome=outcome))
        for number in entry.results:
            words = {
                name: getattr(number, name) or ""
                for name in ("unit", "bound", "metric", "system", "condition", "written", "direction")
            }
            self.new.add(
                Result(
                    claim=claim, value=number.value, high=number.high, type=number.type, offset=number.offset, **words
                ),
                benchmarks=self.benchmarks.all_of(number.benchmarks),
                baselines=self.methods.all_of(number.baselines, slugs),
            )

    def judgement(self, entry: Judged) -> dict[str, Any]:
        return {
            "status": entry.status,
            "origin": entry.origin,
            "extractor": entry.extractor or (FROM_THE_ABSTRACT.extractor if entry.origin == "extracted" else ""),
            "document": entry.document or "",
            "confidence": entry.confidence,
            "decided_by": self.people.named(entry.decided_by),
            "decided_at": aware(entry.decided_at),
            "edited_fields": entry.edited_fields,
        }


def _is_generated(entry: ClaimEntry) -> bool:
    """An evaluation table's record does not say so, which would change its digest, and nor do older exports."""
    if entry.quoted_from or not entry.source:
        return entry.quoted_from == "generated"
    if entry.origin == "imported":
        return entry.source.startswith(evaluation_tables.SOURCE)
    return entry.origin == "person" and entry.quote in (
        result_in_words(each, each.benchmarks) for each in entry.results
    )
