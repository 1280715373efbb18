"""The page of a benchmark: its evidence, and then its papers."""

from typing import Any

from catalog.models import Benchmark, PaperBenchmark
from catalog.queries.filtering.fields import AND
from catalog.queries.reports.evidence import Group, evidence_on
from catalog.web.views import evidence
from catalog.web.views.exporting import DownloadLinks, offers
from catalog.web.views.lists import PaperList
from catalog.web.views.taxonomy import NamePage, first_introducers


class BenchmarkPage(NamePage, PaperList):
    kind = dimension = "benchmark"
    own_view = "Evidence"
    template_name = "catalog/benchmark.html"

    def answer(self) -> dict[str, Any]:
        found = evidence_on(self.name.pk, self.filterset.selection)
        versions = Benchmark.objects.filter(family=self.row.family).exclude(family="").exclude(pk=self.row.pk)
        context: dict[str, Any] = {
            "evidence": found,
            "introduced_by": first_introducers(self.row.paper_links.filter(role=PaperBenchmark.Role.INTRODUCED)),
            "versions": versions,
        }
        group = next((each for each in found.groups if each.key == self.request.GET.get("group")), None)
        if found.groups:
            context["exports"] = self._evidence_exports(group) + ([] if group else self.exports())
        if group:
            context |= self.paged(group.entries)
            return context | {
                "tables": evidence.tables([(group, list(context["page_obj"]))], self.address),
                "one": True,
            }
        context |= super().answer()
        if context["page_obj"].number == 1:
            shown, others = evidence.first_rows(found.groups)
            context |= {"tables": evidence.tables(shown, self.address), "more": evidence.links(others, self.address)}
        return context

    def _evidence_exports(self, group: Group | None) -> list[DownloadLinks]:
        own = (AND + self.dimension, self.name.slug)  # last, which says whose evidence it is
        pairs = [*(pair for pair in self.address.others("sort") if pair != own), own]
        return offers("evidence", [*pairs, ("group", group.key)] if group else pairs)
