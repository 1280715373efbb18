"""Making one topic, tag, benchmark, method or venue of two."""

from typing import Any

from django.core.exceptions import ValidationError

from catalog.models import Benchmark, Comparison, Method, Named, PaperTag, Row, Topic, Venue
from catalog.models.ownership import name_of_model
from catalog.services.claims.claim_benchmarks import take_over_untied, untie_benchmark
from catalog.services.claims.generated_quotes import refresh_quotes_on
from catalog.services.history import Changes
from catalog.services.papers.appearances import move_appearances
from catalog.services.removals import hand_over_removed_appearances
from catalog.text.names import slug_key


def merge_names(changes: Changes, kept: Named, absorbed: Named) -> None:
    """The absorbed spellings become aliases, by which addresses, saved searches, imports and extraction find it."""
    if kept == absorbed:
        raise ValidationError(f"“{absorbed}” cannot be merged into itself.")
    values = {}
    if isinstance(kept, Topic) and isinstance(absorbed, Topic):
        if absorbed in kept.lineage:
            changes.update(kept, parent=absorbed.parent)
        for child in absorbed.children.all():
            changes.update(child, parent=kept)
    if isinstance(kept, Benchmark) and isinstance(absorbed, Benchmark):
        values["homepage"] = kept.homepage or absorbed.homepage
        _repoint(changes, [*absorbed.claims.all(), *absorbed.results.all()], "benchmarks", kept, absorbed)
        refresh_quotes_on(changes, kept)
    if isinstance(kept, Method) and isinstance(absorbed, Method):
        _repoint(changes, list(absorbed.results.all()), "baselines", kept, absorbed)
        _merge_comparisons(changes, kept, absorbed)
    if isinstance(kept, Venue) and isinstance(absorbed, Venue):
        move_appearances(changes, kept, absorbed)
        hand_over_removed_appearances(changes, kept, absorbed)
    else:
        _merge_links(changes, kept, absorbed)
    aliases = {slug_key(alias): alias for alias in reversed([*kept.aliases, absorbed.name, *absorbed.aliases])}
    changes.delete([absorbed])
    changes.update(
        kept,
        aliases=[alias for key, alias in reversed(aliases.items()) if key != kept.key],
        edited_fields=sorted({*kept.edited_fields, "aliases"}),
        **values,
    )


def merge_long_forms(changes: Changes, kept: Venue, acronym: str, venues: list[Venue]) -> None:
    """`kept` may be new. The acronym finds it afterwards."""
    if not kept.pk:
        changes.create(kept)
    if slug_key(acronym) not in kept.keys:
        changes.update(kept, aliases=[*kept.aliases, acronym])
    for venue in venues:
        merge_names(changes, kept, venue)


def _merge_links(changes: Changes, kept: Any, absorbed: Any) -> None:
    """A paper that has both keeps the link on which people have done more."""
    kind = name_of_model(type(kept))
    moving = absorbed.paper_links.all()
    counterparts = {link.paper_id: link for link in kept.paper_links.filter(paper__in=moving.values("paper"))}
    for link in moving:
        loser = counterparts.get(link.paper_id)
        if loser and (isinstance(link, PaperTag) or loser.weight >= link.weight):
            link, loser = loser, link
        elif loser:
            changes.delete([loser])
        changes.update(link, **{kind: kept})
        if loser and kind == "benchmark":
            take_over_untied(changes, link, loser)
            if link.is_rejected:
                untie_benchmark(changes, link)


def _merge_comparisons(changes: Changes, kept: Method, absorbed: Method) -> None:
    for comparison in Comparison.objects.filter(method=absorbed).exclude(claim__comparisons__method=kept):
        changes.update(comparison, method=kept)


def _repoint(changes: Changes, rows: list[Row], field: str, kept: Named, absorbed: Named) -> None:
    for row in rows:
        changes.set_related(row, field, [kept, *getattr(row, field).exclude(pk=absorbed.pk)])
