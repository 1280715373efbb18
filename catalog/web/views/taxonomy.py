"""The pages of a topic and a method, and what a benchmark's shares with them. Each is a list within its name."""

from typing import Any, ClassVar

from django.db.models import F
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.urls import reverse

from catalog.index.facet_specs import FACETS
from catalog.index.journal import NAME_MODELS
from catalog.models import LIVE, PaperLink
from catalog.queries.filtering import facets
from catalog.queries.filtering.fields import AND, Chosen
from catalog.queries.taxonomy.namesakes import namesakes
from catalog.web.addresses import address_of, with_query
from catalog.web.views.filtered import FilteredPage
from catalog.web.views.lists import ClaimList, PaperList

_INTRODUCERS_SHOWN = 5
_OUTCOMES = {"better": "Beat it", "on par": "Match it", "worse": "Fall short", "unstated": "Give only a number"}


class NamePage(FilteredPage):
    kind: ClassVar[str]
    dimension: ClassVar[str]  # the filter that it stands for
    view = ""
    own_view: ClassVar[str]  # its label among the others

    def get(self, request: HttpRequest, *args: Any, **options: Any) -> HttpResponse:
        """A former name or an alias redirects."""
        if not (name := self.facet_index.names[self.kind].named(options["slug"])):
            raise Http404
        if name.slug != options["slug"]:
            return redirect(reverse(self.kind, args=[name.slug], query=request.GET))
        self.name = name
        self.row: Any = get_object_or_404(NAME_MODELS[self.kind], pk=name.pk)
        return super().get(request)

    def views(self) -> list[tuple[str, str, bool]]:
        others = [view for view in super().views() if view[0] != self.own_view]
        return [(self.own_view, self.address.current, True), *others]

    def within(self) -> Chosen:
        return {AND + self.dimension: [self.name]}

    def shown_facets(self) -> list[facets.Facet]:
        return [f for f in super().shown_facets() if f.name != self.dimension or f.name in self.filterset.chosen]

    def get_context_data(self, **context: Any) -> dict[str, Any]:
        return super().get_context_data() | {
            "named": self.row,
            "section": f"{self.kind}s",
            "admin_address": reverse(f"admin:catalog_{self.kind}_change", args=[self.row.pk]),
            "tidy_address": reverse("tidy", args=[self.kind, self.row.slug]),
        }


class TopicPage(NamePage, PaperList):
    kind = dimension = "topic"
    own_view = "Papers"
    template_name = "catalog/topic.html"

    def answer(self) -> dict[str, Any]:
        topics, tally = self.facet_index.names["topic"], self.filterset.selection.tally("topic")
        children = sorted(topics.children.get(self.name.pk, ()), key=lambda pk: -tally[pk])
        return super().answer() | {
            "ancestors": self.row.lineage[:-1],
            "children": [
                (topics.rows[pk], with_query(address_of("topic", topics.rows[pk].slug), self.address.pairs), tally[pk])
                for pk in children
            ],
        }


class MethodPage(NamePage, ClaimList):
    kind, dimension = "method", "baseline"
    own_view = "Claims"
    template_name = "catalog/method.html"
    facet_names = tuple(name for name in facets.OF_CLAIMS if name != "outcome")  # which stands above the list

    def answer(self) -> dict[str, Any]:
        counts, chosen = self.filterset.selection.facet("outcome").as_dict(), self.filterset.chosen.get("outcome", [])
        others = self.address.others("outcome")
        return super().answer() | {
            "introduced_by": first_introducers(self.row.paper_links),
            "paper_count": len(self.facet_index.papers.relations["method"].owners_of(self.name.pk)),
            "outcomes": [
                ("All", sum(counts.values()), with_query(self.address.path, others), not chosen),
                *(
                    (
                        _OUTCOMES[value],
                        counts[at],
                        with_query(self.address.path, [*others, ("outcome", value)]),
                        value in chosen,
                    )
                    for at, value in enumerate(FACETS["outcome"].choices)
                    if at in counts
                ),
            ],
            "namesakes": [(name, address_of("method", name.slug)) for name in namesakes(self.facet_index, self.row)],
        }


def first_introducers(introductions: Any) -> list[PaperLink]:
    """The confirmed ones, and then the earliest."""
    links = introductions.filter(status__in=LIVE).select_related("paper")
    return list(links.order_by("status", F("paper__year").asc(nulls_last=True))[:_INTRODUCERS_SHOWN])
