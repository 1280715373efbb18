"""The lists of papers, claims and names."""

from functools import partial
from typing import Any

from catalog.models import Method
from catalog.queries.access import may_see_pdfs
from catalog.queries.filtering import facets, filtersets
from catalog.queries.filtering.fields import AND
from catalog.queries.papers.claim_rows import claim_rows
from catalog.queries.searching import search
from catalog.queries.taxonomy.variants import bases_of
from catalog.seed_vocabulary import listed_methods
from catalog.web.addresses import address_of, with_query
from catalog.web.rendering import list_rows
from catalog.web.views.filtered import FilteredPage

_WITH_NAMESAKES = {"method": "method", "baseline": "method", "benchmark": "benchmark"}  # kinds of names, by filter


class _OffersNamesakes(FilteredPage):
    def get_context_data(self, **context: Any) -> dict[str, Any]:
        """Beside the names that the search box leads to, the namesakes of those and of the filters' values."""
        context = super().get_context_data(**context)
        if "named_by_query" in context:
            chosen = [(kind, self.filterset.chosen.get(name, ())) for name, kind in _WITH_NAMESAKES.items()]
            typed = self.filterset.chosen.get("q") or self.filterset.chosen.get("ask", "")
            chosen += [(kind, [name]) for kind, name in search.names_in(self.facet_index, typed)]
            context["named_by_query"] += dict.fromkeys(
                (kind, other.name, address_of(kind, other.slug))
                for kind, names in chosen
                for name in names
                for other in self.facet_index.names[kind].namesakes_of(name)
                if other not in names
            )
        return context


class PaperList(_OffersNamesakes):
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
        if full_text := self.filterset.selection.full_text:
            context["may_see_pdfs"] = may_see_pdfs(self.request.user)
            list_rows.add_full_text_hits(papers, full_text, context["may_see_pdfs"])
        return context | {
            "papers": papers,
            "further_papers": further and rows(further),
            "bulk_form": self.bulk_form([row["id"] for row in papers]),
        }


class ClaimList(_OffersNamesakes):
    noun = "claim"
    view = "claims"
    filterset_class = filtersets.ClaimFilter
    facet_names = facets.OF_CLAIMS
    template_name = "catalog/claim_list.html"

    def answer(self) -> dict[str, Any]:
        context = self.paged(self.filterset.ordered)
        claims, further = claim_rows(context["page_obj"].object_list), self.next_closest()
        return context | {
            "claims": claims,
            "further_claims": further and claim_rows(further),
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
        query = self.address.others("q", "sort", "only")
        bars = list_rows.bars(counts, [with_query(address_of(self.noun, name.slug), query) for name in counts])
        stored = self.filterset.queryset.in_bulk([name.pk for name in counts])
        remarks = self.remarks(list(stored.values()))
        return context | {
            "count": context["paginator"].count,
            "bars": [
                bar._replace(remark=remarks[name.pk])
                for bar, name in zip(bars, counts, strict=True)
                if name.pk in stored
            ],
        }

    def remarks(self, rows: list[Any]) -> dict[int, str]:
        return {row.pk: self.remark(row) for row in rows}

    def remark(self, row: Any) -> str:
        return ", ".join(row.other_names[:2])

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

    def answer(self) -> dict[str, Any]:
        others, chosen = self.address.others("only"), self.filterset.chosen.get("only")
        sorts = [
            (label, with_query(self.address.path, others + [("only", value)] * bool(value)), value == (chosen or ""))
            for value, label in (("", "All"), ("methods", "Methods"), ("models", "Models"))
        ]
        return super().answer() | {"sorts": sorts}

    def remark(self, row: Any) -> str:
        return ", ".join(filter(None, ["model" * (row.kind == Method.Kind.MODEL), *row.other_names[:1]]))

    def remarks(self, rows: list[Any]) -> dict[int, str]:
        remarks = super().remarks(rows)
        for pk, base in bases_of(self.facet_index, listed_methods(), rows).items():
            remarks[pk] = ", ".join(filter(None, [remarks[pk], f"variant of {base}"]))
        return remarks
