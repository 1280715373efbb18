"""What renaming, moving or merging a name would do, in words."""

from collections.abc import Iterator
from typing import Any

from catalog.formats.record import AppearanceEntry, Record
from catalog.formats.writing.citation import citation_of
from catalog.index.facet_index import current_facet_index
from catalog.models import LIVE, Benchmark, Method, Named, Status, Tag, Topic, Venue
from catalog.text.names import slug_key
from catalog.text.plurals import counted

_CITED_AS = {"conference": "conference papers", "journal": "journal articles", "preprint": "preprints"}


def of_merge(kept: Any, absorbed: Any) -> list[str]:
    own, others = (_papers(row) for row in (kept, absorbed))
    sizes = f"“{absorbed}” is on {counted(len(others))}, and “{kept}” on {counted(len(own))}."
    lines = [f"{sizes} Both are on {len(own & others):,}."]
    if isinstance(kept, Venue):
        lines += _of_venues(kept, [absorbed])
    elif not isinstance(kept, Tag):
        statuses, counterparts = (dict(row.paper_links.values_list("paper", "status")) for row in (kept, absorbed))
        pairs = [{statuses[paper], status} for paper, status in counterparts.items() if paper in statuses]
        if dropped := pairs.count({Status.REJECTED, Status.SUGGESTED}):
            lines.append(f"On {counted(dropped)}, one was rejected and the other only suggested. The rejection stands.")
        if upheld := pairs.count({Status.REJECTED, Status.CONFIRMED}):
            lines.append(f"On {counted(upheld)}, one was rejected and the other confirmed. The confirmation stands.")
    if claims := _claims(absorbed):
        lines.append(f"{counted(claims, 'claim')} will name “{kept}” instead.")
    if isinstance(absorbed, Benchmark | Method) and (numbers := absorbed.table_results.count()):
        lines.append(f"{counted(numbers, 'number')} in tables will name “{kept}” instead.")
    if isinstance(absorbed, Topic) and (children := absorbed.children.exclude(pk=kept.pk).count()):
        lines.append(f"{counted(children, 'topic')} below it will stand under “{kept}”.")
    spellings = ", ".join(f"“{spelling}”" for spelling in (absorbed.label, *absorbed.aliases))
    return [*lines, f"{spellings} will mean “{kept}” in addresses, saved searches and later imports."]


def of_split(row: Named, target: Named, paper_ids: list[int]) -> list[str]:
    return [
        f"{counted(len(paper_ids))} will move from “{row}” to {'' if target.pk else 'the new '}“{target}”.",
        "Their claims and numbers go along, and so does whatever people decided.",
        "Each page will point to the other, and extraction will leave these papers there.",
    ]


def of_long_forms(kept: Venue, venues: list[Venue]) -> list[str]:
    own = _papers(kept) if kept.pk else set()
    sizes = {venue: _papers(venue) for venue in venues}
    return [
        *(f"“{venue}” is on {counted(len(papers))}." for venue, papers in sizes.items()),
        f"“{kept}” will be on {counted(len(own.union(*sizes.values())))}.",
        *_of_venues(kept, venues),
        f"These names will mean “{kept}” in addresses, saved searches and later imports.",
    ]


def _of_venues(kept: Venue, absorbed: list[Venue]) -> list[str]:
    twins = "Where a paper is under two of these names in one year, the two become one. What people set is kept."
    return [twins, *dict.fromkeys(_of_citations(venue, kept) for venue in absorbed)]


def _of_citations(before: Venue, after: Named) -> str:
    old, new = (_CITED_AS[citation_of(Record(listings=[AppearanceEntry(row.name)])).kind] for row in (before, after))
    if old == new:
        return f"Citations will print “{after}”."
    return f"The papers of “{before}” will be cited as {new} in “{after}”, no longer as {old}: the name decides that."


def of_edit(stored: Named, edited: Named) -> list[str]:
    return list(_of_edit(stored, edited)) or ["Nothing would change."]


def _of_edit(stored: Named, edited: Named) -> Iterator[str]:
    if edited.label != stored.label:
        yield f"“{stored}” becomes “{edited}”, on {counted(len(_papers(stored)))}."
        yield "The old name goes on working in addresses, saved searches and later imports."
        if isinstance(stored, Venue):
            yield _of_citations(stored, edited)
    if isinstance(stored, Topic) and isinstance(edited, Topic) and stored.parent_id != edited.parent_id:
        papers = len(current_facet_index().papers.relations["topic"].owners_of(stored.pk))
        place = f"under “{edited.parent}”" if edited.parent else "to the top"
        yield f"It moves {place}, with {counted(stored.children.count(), 'topic')} below it and {counted(papers)}."
    keys = {slug_key(spelling) for spelling in (edited.name, *edited.aliases)}
    for alias in edited.aliases:
        if slug_key(alias) not in stored.keys:
            yield f"“{alias}” will mean “{edited}” too."
    for alias in stored.aliases:
        if slug_key(alias) not in keys:
            yield f"“{alias}” will mean nothing any more. Addresses and saved searches that use it will stop working."


def _papers(row: Any) -> set[int]:
    if isinstance(row, Venue):
        return set(row.appearances.values_list("paper", flat=True))
    links = row.paper_links.all() if isinstance(row, Tag) else row.paper_links.filter(status__in=LIVE)
    return set(links.values_list("paper", flat=True))


def _claims(row: Named) -> int:
    if not isinstance(row, Benchmark | Method):
        return 0
    stated = row.claims.values_list("pk") if isinstance(row, Benchmark) else row.comparisons.values_list("claim")
    return len({*stated, *row.results.values_list("claim")})
