"""Making one topic, tag, benchmark, method or venue of two."""

from collections.abc import Collection
from typing import Any

from django.core.exceptions import ValidationError
from django.db.models import QuerySet

from catalog.index.ids import among
from catalog.models import Benchmark, Comparison, Method, Named, PaperTag, Qualified, Row, TableResult, Topic, Venue
from catalog.models.ownership import name_of_model
from catalog.services.claims.claim_benchmarks import take_over_untied, untie_benchmark
from catalog.services.claims.generated_quotes import refresh_quotes_on
from catalog.services.history import Changes
from catalog.services.papers.appearances import move_appearances
from catalog.services.removals import hand_over_removed_appearances
from catalog.services.team.watching import hand_over_watches
from catalog.text.names import slug_key


def merge_names(changes: Changes, kept: Named, absorbed: Named, by_a_person: bool = True) -> None:
    """The absorbed spellings become aliases, by which addresses, saved searches, imports and extraction find it."""
    if kept == absorbed:
        raise ValidationError(f"“{absorbed}” cannot be merged into itself.")
    values: dict[str, Any] = {}
    if isinstance(kept, Topic) and isinstance(absorbed, Topic):
        if absorbed in kept.lineage:
            changes.update(kept, parent=absorbed.parent)
        for child in absorbed.children.all():
            changes.update(child, parent=kept)
    if isinstance(kept, Benchmark) and isinstance(absorbed, Benchmark):
        values["homepage"] = kept.homepage or absorbed.homepage
        hand_over_watches(changes, kept, absorbed)
    if isinstance(kept, Venue) and isinstance(absorbed, Venue):
        move_appearances(changes, kept, absorbed)
        hand_over_removed_appearances(changes, kept, absorbed)
    else:
        move_papers(changes, kept, absorbed)
    if isinstance(kept, Benchmark):
        refresh_quotes_on(changes, kept)
    spellings, edited = [*kept.aliases, absorbed.name, absorbed.label, *absorbed.aliases], {"aliases"}
    if isinstance(kept, Qualified) and isinstance(absorbed, Qualified):
        if kept.qualifier or absorbed.qualifier:
            edited.add("qualifier")
        if kept.qualifier and kept.name_key == absorbed.key:  # the plain name now means this one
            values["qualifier"] = ""
            spellings.append(kept.label)
    aliases = {slug_key(alias): alias for alias in reversed(spellings)}
    changes.delete([absorbed])
    changes.update(
        kept,
        aliases=[alias for key, alias in reversed(aliases.items()) if key != slug_key(kept.name)],
        edited_fields=sorted({*kept.edited_fields, *(edited if by_a_person else ())}),
        **values,
    )


def move_papers(changes: Changes, target: Named, source: Any, paper_ids: Collection[int] | None = None) -> None:
    """With their claims and numbers, and whatever people decided. None stands for all papers."""

    def chosen(rows: Any, paper: str) -> Any:
        return rows.all() if paper_ids is None else rows.filter(**{f"{paper}__in": among(paper_ids)})

    in_use = source.relations_in_use()
    if isinstance(source, Benchmark):
        rows = [*chosen(source.claims, "paper"), *chosen(source.results, "claim__paper")]
        _repoint(changes, rows, "benchmarks", target, source)
    if isinstance(source, Method) and "results" in in_use:
        _repoint(changes, list(chosen(source.results, "claim__paper")), "baselines", target, source)
    if isinstance(source, Method) and "comparisons" in in_use:
        _move_comparisons(changes, target, chosen(source.comparisons, "claim__paper"))
    if "table_results" in in_use:
        move_numbers(changes, target, chosen(source.table_results, "table__paper"))
    _move_links(changes, target, chosen(source.paper_links, "paper"))


def move_numbers(changes: Changes, target: Named, numbers: QuerySet[TableResult]) -> None:
    for number in numbers.prefetch_related("table"):
        changes.update(number, **{name_of_model(type(target)): target})


def merge_long_forms(changes: Changes, kept: Venue, acronym: str, venues: list[Venue]) -> None:
    """`kept` may be new. The acronym finds it afterwards."""
    if not kept.pk:
        changes.create(kept)
    if slug_key(acronym) not in kept.keys:
        changes.update(kept, aliases=[*kept.aliases, acronym])
    for venue in venues:
        merge_names(changes, kept, venue)


def _move_links(changes: Changes, kept: Any, moving: QuerySet[Any]) -> None:
    """A paper that has both keeps the link on which people have done more."""
    kind = name_of_model(type(kept))
    links = list(moving)
    theirs = kept.paper_links.filter(paper__in=among(link.paper_id for link in links)) if links else ()
    counterparts = {link.paper_id: link for link in theirs}
    for link in links:
        loser = counterparts.get(link.paper_id)
        if loser and (isinstance(link, PaperTag) or loser.weight >= link.weight):
            link, loser = loser, link
        if loser:
            changes.delete([loser])
        changes.update(link, **{kind: kept})
        if loser and kind == "benchmark":
            take_over_untied(changes, link, loser)
            if link.is_rejected:
                untie_benchmark(changes, link)


def _move_comparisons(changes: Changes, kept: Any, moving: QuerySet[Comparison]) -> None:
    changes.delete(list(moving.filter(claim__comparisons__method=kept)))
    for comparison in moving:
        changes.update(comparison, method=kept)


def _repoint(changes: Changes, rows: list[Row], field: str, kept: Named, absorbed: Named) -> None:
    for row in rows:
        changes.set_related(row, field, [kept, *getattr(row, field).exclude(pk=absorbed.pk)])
