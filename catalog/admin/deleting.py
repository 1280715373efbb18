"""What the page that confirms a deletion says. Django's own lists every row by its id, private annotations too."""

from collections.abc import Sequence
from typing import Any

from django.db.models import Model, QuerySet
from django.utils.html import format_html

from catalog.index.ids import among
from catalog.models import (
    Annotation,
    Benchmark,
    Candidate,
    Cell,
    Claim,
    ClaimLink,
    Document,
    Method,
    Named,
    Paper,
    PaperLink,
    PaperTable,
    Result,
)
from catalog.models.ownership import keys_pointing_at, path_to_paper
from catalog.text.plurals import counted

_ROWS_NAMED, _PAPERS_NAMED = 100, 10
_COUNTED = (Claim, Result, Annotation, ClaimLink, Cell, Candidate, Document, PaperTable)


def deleted_objects(
    model: type[Model], rows: Sequence[Model] | QuerySet
) -> tuple[list[Any], dict[str, int], list[str]]:
    """A nested list of the rows and their papers, how many go of each kind, and what stands in the way."""
    ids = list(rows.values_list("pk", flat=True)) if isinstance(rows, QuerySet) else [row.pk for row in rows]
    counts = {str(model._meta.verbose_name_plural): len(ids)}
    protected: list[str] = []
    for key in keys_pointing_at(model):
        using = _using(key, ids)
        if key.remote_field.on_delete.__name__ == "PROTECT":
            protected += _papers_named(_papers(using)) if path_to_paper(key.model) else map(str, using[:_ROWS_NAMED])
        elif key.remote_field.on_delete.__name__ == "CASCADE" and key.model in _COUNTED and (count := using.count()):
            name = "filled cells" if key.model is Cell else str(key.model._meta.verbose_name_plural)
            counts[name] = counts.get(name, 0) + count
    listed = [line for row in rows[:_ROWS_NAMED] for line in _lines(row)]
    if len(ids) > _ROWS_NAMED:
        listed.append(f"and {len(ids) - _ROWS_NAMED:,} more")
    return listed, counts, list(dict.fromkeys(protected))


def _lines(row: Any) -> list[Any]:
    if isinstance(row, Claim | PaperLink | Annotation):
        return [format_html("{}, of {}", row, _link(row.paper))]
    keys = () if isinstance(row, Paper) else (key for key in keys_pointing_at(type(row)) if path_to_paper(key.model))
    papers = set().union(*(_papers(_using(key, [row.pk])) for key in keys))
    if not papers:
        return [str(row)]
    effect = "It is taken off" if isinstance(row, Named) else "Its values are removed from"
    numbers = row.table_results.count() if isinstance(row, Benchmark | Method) else 0
    in_tables = f"{counted(numbers, 'number')} in tables, which stay, and off " if numbers else ""
    return [f"{row}. {effect} {in_tables}{counted(len(papers))}:", _papers_named(papers)]


def _using(key: Any, ids: list[int]) -> QuerySet:
    rows = Annotation.seen_by(None) if key.model is Annotation else key.model._base_manager
    return rows.filter(**{f"{key.attname}__in": among(ids)}).order_by()


def _papers(rows: Any) -> set[int]:
    return set(rows.values_list(str(path_to_paper(rows.model)), flat=True))


def _papers_named(ids: set[int]) -> list[str]:
    named: list[str] = list(map(_link, Paper.objects.filter(pk__in=sorted(ids)[:_PAPERS_NAMED]).order_by("pk")))
    return named + [f"and {len(ids) - len(named):,} more"] * (len(ids) > len(named))


def _link(paper: Paper) -> str:
    return format_html('<a href="{}">{}</a>', paper.get_absolute_url(), paper)
