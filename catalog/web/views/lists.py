"""The lists of papers, claims and names."""

from functools import partial
from typing import Any

from catalog.models import Claim, Named
from catalog.queries.filtering import facets, filtersets
from catalog.queries.filtering.fields import AND
from catalog.queries.papers import prefetching
from catalog.web.addresses import address_of, with_query
from catalog.web.rendering import list_rows
from catalog.web.views.filtered import FilteredPage


class PaperList(FilteredPage):
    filterset: filtersets.PaperFilter
    view = "papers"
    template_name = "catalog/paper_list.html"

    def answer(self) -> dict[str, Any]:
        context, chosen = self.paged(self.filterset.ordered), self.filterset.selection.chosen
        searched = self.facet_index.names["benchmark"].named(chosen.get("q", ""))
        benchmarks = [*chosen.get("benchmark", ()), *chosen.get(f"{AND}benchmark", ())] or filter(None, [searched])
        rows = partial(
            list_rows.shown_papers,
            self.facet_index,
            self.request.user,
            benchmarks=[each.pk for each in benchmarks],
            terms=self.terms,
            closeness=self.filterset.selection.closeness,
        )
        papers, further = rows(context["page_obj"].object_list), self.next_closest()
        if self.filterset.order == "score":
            list_rows.add_review_scores(papers)
        return context | {
            "papers": papers,
            "further_papers": further and rows(further),
            "bulk_form": self.bulk_form([row["id"] for row in papers]),
        }


class ClaimList(FilteredPage):
    noun = "claim"
    view = "claims"
    filterset_class = filtersets.ClaimFilter
    facet_names = facets.OF_CLAIMS
    template_name = "catalog/claim_list.html"

    def answer(self) -> dict[str, Any]:
        context = self.paged(self.filterset.ordered)
        rows = partial(prefetching.in_order, prefetching.with_papers(Claim.objects.all()))
        claims, further = rows(context["page_obj"].object_list), self.next_closest()
        return context | {
            "claims": claims,
            "further_claims": further and rows(further),
            "terms": self.terms,
            "bulk_form": self.bulk_form([claim.paper.public_id for claim in claims]),
        }


class NameList(FilteredPage):
    filterset: filtersets.NameFilter
    template_name = "catalog/name_list.html"
    takes_questions = False
    page_size = 50

    def answer(self) -> dict[str, Any]:
        context, names = self.paged(self.filterset.ordered), self.facet_index.names[self.noun].rows
        counts = {names[pk]: self.filterset.paper_counts[pk] for pk in context["page_obj"].object_list}
        query = self.address.others("q", "sort")
        bars = list_rows.bars(counts, [with_query(address_of(self.noun, name.slug), query) for name in counts])
        stored = self.filterset.queryset.in_bulk([name.pk for name in counts])
        return context | {
            "count": context["paginator"].count,
            "bars": [
                bar._replace(remark=self.remark(stored[name.pk]))
                for bar, name in zip(bars, counts, strict=True)
                if name.pk in stored
            ],
        }

    def remark(self, row: Named) -> str:
        return ", ".join(row.aliases[:2])

    def views(self) -> list[tuple[str, str, bool]]:
        return []

    def shown_facets(self) -> list[facets.Facet]:
        """Without counts: those are of papers, and this list is not."""
        # A facet of the list's own names would look like its rows, and lead elsewhere.
        return [
            f.without_counts() for f in super().shown_facets() if f.name != self.noun or f.name in self.filterset.chosen
        ]


class BenchmarkList(NameList):
    noun = "benchmark"
    filterset_class = filtersets.BenchmarkFilter


class TopicList(NameList):
    noun = "topic"
    filterset_class = filtersets.TopicFilter

    def remark(self, row: Any) -> str:
        parent = self.facet_index.names["topic"].rows.get(row.parent_id)
        return f"in {parent}" if parent else "area"


class MethodList(NameList):
    noun = "method"
    filterset_class = filtersets.MethodFilter
