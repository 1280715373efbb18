"""The page of a benchmark: its evidence, and then its papers."""

from typing import Any

from catalog.models import PaperBenchmark
from catalog.queries.filtering.fields import AND
from catalog.queries.reports.benchmark_versions import other_versions
from catalog.queries.reports.evidence import Group, evidence_on
from catalog.web.addresses import address_of, with_query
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
        versions = other_versions(self.row)
        context: dict[str, Any] = {
            "evidence": found,
            "introduced_by": first_introducers(self.row.paper_links.filter(role=PaperBenchmark.Role.INTRODUCED)),
            "versions": versions,
            "elsewhere": [
                (name, count, with_query(address_of("benchmark", name.slug), self.address.pairs))
                for name, count in found.elsewhere
            ],
        }
        group = found.group(self.request.GET.get("group", ""))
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
            context |= evidence.overview(found, self.address)
        return context

    def _evidence_exports(self, group: Group | None) -> list[DownloadLinks]:
        own = (AND + self.dimension, self.name.slug)  # last, which says whose evidence it is
        pairs = [*(pair for pair in self.address.others("sort") if pair != own), own]
        return offers("evidence", [*pairs, ("group", group.key)] if group else pairs)
