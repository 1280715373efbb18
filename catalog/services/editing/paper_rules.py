"""Editing a paper, its appearances, and its topics, benchmarks and methods."""

from collections.abc import Sequence
from typing import TypeVar

from catalog.extraction.titles import UNTITLED
from catalog.models import Appearance, Origin, Paper, PaperBenchmark, PaperLink, PaperMethod, Status
from catalog.services.claims import claim_benchmarks
from catalog.services.claims.decisions import decision
from catalog.services.editing.rules import Rules, SuggestionRules, Values
from catalog.services.papers.appearances import outdated_details, refresh_leading
from catalog.services.removals import remember_deleted_papers
from catalog.services.tables.methods import relink_own_rows

L = TypeVar("L", bound=PaperLink)


class PaperRules(Rules[Paper]):
    def before_add(self, row: Paper) -> None:
        if not row.title.strip():
            row.title, row.title_is_provisional = UNTITLED, True

    def consequences(self, row: Paper, former: Paper, edited: Values) -> Values:
        if "title" not in edited:
            return {}
        if row.title.strip():
            key = former.title_key if former.own_title else ""
            key = key if former.former_title_key is None else former.former_title_key
            return {"title_is_provisional": False, "awaits_extraction": True, "former_title_key": key}
        others = [name for name in edited["edited_fields"] if name != "title"]
        return {"title": UNTITLED, "title_is_provisional": True, "awaits_extraction": True, "edited_fields": others}

    def before_delete(self, rows: Sequence[Paper]) -> Sequence[Paper]:
        remember_deleted_papers(self.changes, [row.pk for row in rows])
        return rows


class AppearanceRules(Rules[Appearance]):
    def consequences(self, row: Appearance, former: Appearance, edited: Values) -> Values:
        return {name: value for name, value in outdated_details(row, former).items() if name not in edited}

    def update_owner(self, row: Appearance) -> None:
        refresh_leading(self.changes, Paper.objects.get(pk=row.paper_id))


class PaperLinkRules(SuggestionRules[L]):
    def consequences(self, row: L, former: L, edited: Values) -> Values:
        if row.target_field not in edited:
            return {}
        return {"origin": Origin.PERSON, "confidence": None, **decision(self.changes, Status.CONFIRMED)}

    def is_replaced(self, row: L, former: L) -> bool:
        return row.target_id != former.target_id


class PaperMethodRules(PaperLinkRules[PaperMethod]):
    def update_owner(self, row: PaperMethod) -> None:
        relink_own_rows(self.changes, row.paper_id)


class PaperBenchmarkRules(PaperLinkRules[PaperBenchmark]):
    def after_edit(self, row: PaperBenchmark, former: PaperBenchmark, edited: Values) -> None:
        if "benchmark" in edited:
            claim_benchmarks.move_to(self.changes, former, row.benchmark)
            self.changes.update(row, untied=[])
            former.untied = []
        super().after_edit(row, former, edited)

    def before_delete(self, rows: Sequence[PaperBenchmark]) -> Sequence[PaperBenchmark]:
        doomed = super().before_delete(rows)
        for row in doomed:
            claim_benchmarks.untie_benchmark(self.changes, row)
        return doomed
