"""Stored papers as the records that file formats write. It reads plain values, since models are slow to make."""

from collections import defaultdict
from collections.abc import Callable, Collection, Sequence
from typing import Any

from django.db.models import F, Model
from msgspec import UNSET, convert

from catalog.formats.bibliographic import APPEARANCE_FIELDS, PAPER_FIELDS, record_values
from catalog.formats.curation import (
    AnnotationEntry,
    BenchmarkEntry,
    CellEntry,
    Curation,
    EarlierText,
    MethodEntry,
    NamesakeEntry,
    Surroundings,
    TopicEntry,
)
from catalog.formats.pdf_entries import PlaceEntry
from catalog.formats.record import AppearanceEntry, Author, Record
from catalog.index.ids import among
from catalog.index.journal import read_snapshot
from catalog.models import (
    Annotation,
    Appearance,
    Cell,
    Claim,
    Comparison,
    Identifier,
    Paper,
    PaperBenchmark,
    PaperMethod,
    PaperTag,
    PaperTopic,
    Result,
    Status,
    TableResult,
    TextVersion,
    Topic,
)
from catalog.queries.papers import table_entries
from catalog.queries.papers.citation_keys import keys_of
from catalog.queries.papers.claim_entries import JUDGEMENT, claim_entries, judgement
from catalog.queries.whole_rows import values_of

Curations = dict[int, Curation]  # by the id of a paper
Part = Callable[[Curations], None]


def records(paper_ids: Sequence[int], parts: Sequence[Part] = (), without: Collection[str] = ()) -> dict[int, Record]:
    """By id, in the order given, without those that are gone. Each has the `parts` of its curation.

    `without` saves the queries for any of "appearances", "identifiers" and "keys".
    """
    with read_snapshot():
        found = _bibliographic(paper_ids, without)
        curations = {pk: record.curation for pk, record in found.items() if record.curation}
        for add in parts if "keys" in without else (_keys, *parts):
            add(curations)
    return {pk: found[pk] for pk in paper_ids if pk in found}


def _keys(curations: Curations) -> None:
    for pk, (key, *aliases) in keys_of({pk: str(each.id) for pk, each in curations.items()}).items():
        curations[pk].citation_key, curations[pk].citation_aliases = key, aliases


def _bibliographic(paper_ids: Sequence[int], without: Collection[str]) -> dict[int, Record]:
    papers = Paper.objects.filter(pk__in=among(paper_ids)).values_list(
        *("pk", "public_id", "title", "title_is_provisional", "authors", *(field.name for field in PAPER_FIELDS)),
        *("has_more_authors", "edited_fields", "text__kind", "text__source", "text__fingerprint"),
        named=True,
    )
    found = {paper.pk: _record(paper) for paper in papers}
    appearances = Appearance.objects.filter(paper__in=among(found)).values_list(
        "paper", "venue__name", "year", "decision", *(field.name for field in APPEARANCE_FIELDS), named=True
    )
    for at in () if "appearances" in without else appearances:
        found[at.paper].listings.append(_listing(at))
    for pk, scheme, value in () if "identifiers" in without else _of(found, Identifier, "scheme", "value"):
        found[pk].identifiers.append((scheme, value))
    return found


def _record(paper: Any) -> Record:
    is_summary = paper.text__kind == TextVersion.Kind.SUMMARY
    return Record(
        title="" if paper.title_is_provisional else paper.title,
        abstract="" if is_summary else paper.text__source or "",
        summary=paper.text__source if is_summary else "",
        fingerprint=paper.text__fingerprint if is_summary else "",
        authors=[Author(author["name"], author["family"]) for author in paper.authors],
        has_more_authors=paper.has_more_authors,
        **record_values(PAPER_FIELDS, paper),
        curation=Curation(
            id=paper.public_id,
            provisional_title=paper.title if paper.title_is_provisional else "",
            edited_fields=paper.edited_fields,
        ),
    )


def _listing(at: Any) -> AppearanceEntry:
    return AppearanceEntry(at.venue__name or "", at.year, at.decision, **record_values(APPEARANCE_FIELDS, at))


def tagging(curations: Curations) -> None:
    """Methods, topics, benchmarks, tags and the team's columns."""
    for add in (methods, topics, benchmarks, tags, columns):
        add(curations)


def methods(curations: Curations) -> None:
    links = _of(curations, PaperMethod, "method__name", "method__slug", "method__aliases", *JUDGEMENT)
    for pk, name, slug, aliases, *judged in links:
        curations[pk].methods.append(MethodEntry(name=name, slug=slug, aliases=aliases, **judgement(judged)))


def topics(curations: Curations) -> None:
    links = _of(curations, PaperTopic, "topic", *JUDGEMENT)
    tree = _topic_tree({link[1] for link in links})
    for pk, topic, *judged in links:
        curations[pk].topics.append(TopicEntry(**tree[topic], **judgement(judged)))


def benchmarks(curations: Curations) -> None:
    linked = ("benchmark__name", "benchmark__slug", "benchmark__aliases", "mention", "role", *JUDGEMENT)
    for pk, name, slug, aliases, mention, role, *judged in _of(curations, PaperBenchmark, *linked):
        entry = BenchmarkEntry(
            name=name, slug=slug, aliases=aliases, mention=mention or None, role=role, **judgement(judged)
        )
        curations[pk].benchmarks.append(entry)


def tags(curations: Curations) -> None:
    for pk, name in _of(curations, PaperTag, "tag__name"):
        curations[pk].tags.append(name)


def columns(curations: Curations) -> None:
    for pk, name, kind, value in _of(curations, Cell, "column__name", "column__kind", "value"):
        curations[pk].columns.append(CellEntry(name=name, kind=kind, value=value))


def _topic_tree(ids: set[int]) -> dict[int, dict[str, Any]]:
    """These topics and their ancestors."""
    topics: dict[int, Any] = {}
    while ids:
        rows = values_of(Topic, "pk", among(ids), "pk", "name", "aliases", "parent")
        topics |= {pk: topic for pk, *topic in rows}
        ids = {parent for *_, parent in rows if parent} - topics.keys()

    def path(pk: int | None) -> list[str]:
        return [*path(topics[pk][2]), topics[pk][0]] if pk else []

    return {pk: {"name": name, "aliases": aliases, "path": path(pk)} for pk, (name, aliases, _) in topics.items()}


def claims(curations: Curations) -> None:
    """With the earlier texts that they quote."""
    earlier: dict[int, int] = {}
    for each in claim_entries(Claim.objects.filter(paper__in=among(curations))).values():
        curations[each.paper].claims.append(each.entry)
        if each.earlier_text:
            earlier[each.earlier_text] = each.paper
    texts: Any = TextVersion.objects.in_bulk(earlier)
    for pk, paper in earlier.items():
        curations[paper].earlier_texts.append(EarlierText(kind=texts[pk].kind, text=texts[pk].source))


def namesakes(curations: Curations) -> None:
    """For the names that stand without a slug, such as a number's baselines. What was rejected comes last."""
    sources: tuple[tuple[Any, Any, str], ...] = (
        ("method", PaperMethod, ""),
        ("method", Comparison, "claim__"),
        ("method", Result.baselines.through, "result__claim__"),
        ("benchmark", PaperBenchmark, ""),
        ("benchmark", Claim.benchmarks.through, "claim__"),
        ("method", TableResult, "table__"),
        ("benchmark", TableResult, "table__"),
    )
    found = set()
    for of, model, owner in sources:
        rows = model.objects.filter(**{f"{owner}paper__in": among(curations), f"{of}__isnull": False})
        rows = rows.exclude(**{f"{of}__plain_key": "", f"{of}__edited_fields": []}).order_by()
        fields = (f"{of}__{name}" for name in ("slug", "name", "qualifier", "edited_fields"))
        for pk, status, slug, name, qualifier, edited in rows.values_list(f"{owner}paper", f"{owner}status", *fields):
            if qualifier or "qualifier" in edited:
                found.add((status == Status.REJECTED, pk, of, slug, name, qualifier, "qualifier" in edited))
    for _, pk, of, slug, name, qualifier, is_arranged in sorted(found):
        entry = NamesakeEntry(of=of, name=name, slug=slug, qualifier=qualifier or None, is_arranged_by_hand=is_arranged)
        if entry not in curations[pk].namesakes:
            curations[pk].namesakes.append(entry)


def annotations(curations: Curations) -> None:
    """The team's."""
    by_paper: dict[int, list[Any]] = defaultdict(list)
    annotations = Annotation.seen_by(None).filter(paper__in=among(curations))
    for annotation in annotations.select_related("author", "claim", "resolved_by").annotate(on=F("table__public_id")):
        by_paper[annotation.paper_id].append(annotation)
    for pk, own in by_paper.items():
        places = {annotation.pk: at for at, annotation in enumerate(own)}
        curations[pk].annotations = [
            AnnotationEntry(
                author=annotation.author.username,
                quote=annotation.quote or None,
                claim=annotation.claim.public_id if annotation.claim else None,
                surroundings=Surroundings(**annotation.surroundings) if annotation.surroundings else None,
                resolved_by=annotation.resolved_by.username if annotation.resolved_by else None,
                reply_to=places.get(annotation.reply_to_id),
                table=annotation.on or UNSET,
                place=convert(annotation.place, PlaceEntry) if annotation.place else UNSET,
                **{name: getattr(annotation, name) for name in ("body", "kind", "created_at", "rating", "confidence")},
            )
            for annotation in own
        ]


OF_PDFS = (table_entries.documents, table_entries.references, table_entries.tables)
EVERYTHING = (tagging, claims, namesakes, annotations, *OF_PDFS)


def _of(papers: dict[int, Any], model: type[Model], *fields: str) -> list[Any]:
    return values_of(model, "paper", among(papers), "paper", *fields)
