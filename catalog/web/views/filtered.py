"""What all pages with filters share: the search box, the facets, and the links to other views of the same rows."""

from collections.abc import Sequence
from typing import Any, ClassVar

from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse, QueryDict
from django.urls import reverse
from django.utils.functional import cached_property
from django.utils.safestring import mark_safe
from django.views.generic import TemplateView

from catalog.index import text_store
from catalog.index.facet_index import FacetIndex, current_facet_index
from catalog.models import Role, has_role
from catalog.queries.filtering import facets
from catalog.queries.filtering.exclusions import also_excluded
from catalog.queries.filtering.fields import Chosen
from catalog.queries.filtering.filtersets import CatalogFilter, PaperFilter
from catalog.queries.filtering.team_index import is_of_the_team
from catalog.queries.reports.matrix import MAX_PAPERS
from catalog.queries.searching import search
from catalog.text.query import Term
from catalog.web.addresses import ListAddress, address_of
from catalog.web.rendering.facet_html import facet_html
from catalog.web.team.bulk import BulkForm
from catalog.web.views import searching
from catalog.web.views.exporting import DownloadLinks, offers
from catalog.web.views.method_table import table_address

_MAX_FIND_LENGTH = 100
_CLOSEST_SHOWN = 10


class FilteredPage(TemplateView):
    http_method_names = ["get", "head"]
    filterset_class: ClassVar[type[CatalogFilter]] = PaperFilter
    facet_names: ClassVar[tuple[str, ...]] = facets.OF_PAPERS
    noun: ClassVar[str] = "paper"  # of what the filters select
    view: ClassVar[str] = ""  # which of `views` this is
    can_be_sorted: ClassVar[bool] = True
    takes_questions: ClassVar[bool] = True  # in its search box
    page_size: ClassVar[int] = 25

    def get(self, request: HttpRequest, *args: Any, **options: Any) -> HttpResponse:
        with text_store.kept_open():
            if searching.BOX in request.GET:
                return searching.redirect_search(request, self._filterset_of, self.takes_questions)
            return super().get(request, *args, **options)

    def answer(self) -> dict[str, Any]:
        """The page's own context. Only asked for when all filters are valid."""
        raise NotImplementedError

    def within(self) -> Chosen:
        return {}

    @cached_property
    def facet_index(self) -> FacetIndex:
        return current_facet_index()

    @cached_property
    def filterset(self) -> CatalogFilter:
        return self._filterset_of(self.request.GET)

    def _filterset_of(self, data: QueryDict) -> CatalogFilter:
        return self.filterset_class(data, facet_index=self.facet_index, within=self.within(), viewer=self.request.user)

    @cached_property
    def address(self) -> ListAddress:
        return ListAddress(self.request.path, self.filterset)

    @property
    def terms(self) -> list[Term]:
        query, closeness = self.filterset.selection.query, self.filterset.selection.closeness
        return [*(query.wanted if query else ()), *(closeness.words.terms if closeness else ())]

    def get_context_data(self, **context: Any) -> dict[str, Any]:
        context = {
            "filter": self.filterset,
            "address": self.address,
            "noun": self.noun,
            "section": f"{self.noun}s",
            **searching.box_of(self.request, self.address, self.takes_questions),
            "orders": self.filterset.offered_orders if self.can_be_sorted else {},
            "catalog_is_empty": not self.facet_index.papers.everything.any(),
        }
        if self.filterset.problems or context["catalog_is_empty"]:
            return context
        group = self.request.GET.get("group")  # one table of a benchmark's page
        return context | {
            "count": len(self.filterset.selection),
            "facets": [mark_safe(facet_html(facet, self.address)) for facet in self.shown_facets()],
            "added": {
                "day": str(self.filterset.chosen.get("added_since", "")).partition(" ")[0],
                "carries": self.address.others("added_since"),
            },
            "awaiting": self.facet_index.awaiting_extraction,
            "views": self.views(),
            "uses": self._uses(),
            "exports": self.exports(),
            "unknown_filters": self.filterset.unknown_names,
            "named_by_query": self._named_by_query(),
            "search": self.search_account(),
            "also_excluded": also_excluded(self.facet_index, self.filterset.selection.chosen),
            "address_to_save": self.address.changed(added=[("group", group)] if group else []),
            **self.answer(),
        }

    def search_account(self) -> searching.SearchAccount | None:
        return searching.account_of(self.address, self.takes_questions)

    def shown_facets(self) -> list[facets.Facet]:
        typed = {self.request.GET.get("facet", ""): self.request.GET.get("find", "").strip()[:_MAX_FIND_LENGTH]}
        return facets.facets(self.filterset, self.facet_names, typed)

    def views(self) -> list[tuple[str, str, bool]]:
        if any(name not in PaperFilter.base_filters and not is_of_the_team(name) for name in self.filterset.chosen):
            return []  # the others would have to drop a filter
        pages = {"papers": "Papers", "claims": "Claims", "overview": "Overview"}
        if self.filterset.team.columns or has_role(self.request.user, Role.REVIEWER):
            pages |= {"grid": "Grid"}
        if self.address.others("sort") or self.within():
            pages |= {"similar": "Similar"}
        return [(label, self.address.on(page), page == self.view) for page, label in pages.items()]

    def exports(self) -> list[DownloadLinks]:
        order = [pair for pair in self.address.pairs if pair[0] == "sort"]
        pairs = [*self.address.spelled_out(), *order]
        table = offers("grid", pairs, "A table of them, with our columns")[:1] if self.noun == "paper" else []
        return offers(f"{self.noun}s", pairs) + table

    def bulk_form(self, shown: list[str]) -> BulkForm | None:
        """For the papers with these public ids, or for all that the filters leave."""
        if not has_role(self.request.user, Role.CURATOR):
            return None
        return BulkForm.for_list(self._same_rows(), shown, len(self.filterset.paper_ids))

    def _same_rows(self, page: str = "") -> str:
        """On the plain list of papers or of claims, which has no name of its own to keep within."""
        return self.address.on(page or f"{self.noun}s")

    def _uses(self) -> list[tuple[str, str]]:
        """What the viewer can go on to do with the rows."""
        if self.view == "grid":
            return [("Table", table_address(self.address, of_claims=False))]
        if self.view not in ("papers", "claims", "") or self.noun not in ("paper", "claim"):
            return []
        uses = []
        is_filtered = self.address.others("sort") or self.within()  # or else the comparison begins empty
        if self.noun == "paper" and is_filtered and 2 <= len(self.filterset.selection) <= MAX_PAPERS:
            uses.append(("Compare", self._same_rows("compare")))
        uses.append(("Table", table_address(self.address, of_claims=self.noun == "claim")))
        if not has_role(self.request.user, Role.REVIEWER):
            return uses
        queue = self._same_rows(f"check-{self.noun}s")
        order = self.filterset.chosen.get("sort")
        uses.append(("Check claims", f"{queue}{'&' if '?' in queue else '?'}sort={order}" if order else queue))
        if self.noun == "paper" and has_role(self.request.user, Role.CURATOR):
            uses.append(("Screen", reverse("surveys", query={"source": self._same_rows()})))
        return uses

    def next_closest(self) -> list[int]:
        """For a question whose filters leave few close rows."""
        room = _CLOSEST_SHOWN - len(self.filterset.selection)
        return self.filterset.selection.next_closest(room) if room > 0 else []

    def paged(self, rows: Sequence[Any]) -> dict[str, Any]:
        """A page past the end shows the last: the list may have shrunk since the link was made."""
        page = Paginator(rows, self.page_size).get_page(self.request.GET.get("page"))
        return {"paginator": page.paginator, "page_obj": page}

    def _named_by_query(self) -> list[tuple[str, str, str]]:
        text = self.filterset.chosen.get("q") or self.filterset.chosen.get("ask", "")
        named = search.names_in(self.facet_index, text, ("benchmark", "method", "topic", "tag"))
        return [(kind, name.name, address_of(kind, name.slug)) for kind, name in named]
