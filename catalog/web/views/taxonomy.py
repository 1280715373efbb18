"""The pages of a topic and a method, and what a benchmark's shares with them. Each is a list within its name."""

from typing import Any, ClassVar

from django.core.paginator import Paginator
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.urls import reverse

from catalog.index.facet_specs import FACETS
from catalog.index.journal import NAME_MODELS
from catalog.index.name_table import Name
from catalog.models import LIVE, Claim
from catalog.queries.filtering import facets
from catalog.queries.filtering.fields import AND, Chosen
from catalog.queries.filtering.selection import ClaimSelection
from catalog.queries.papers import prefetching
from catalog.queries.taxonomy.introducers import first_introducers
from catalog.queries.taxonomy.namesakes import namesakes, same_name
from catalog.queries.taxonomy.other_mentions import other_mentions
from catalog.queries.taxonomy.variants import bases_of, variants_of
from catalog.seed_vocabulary import listed_methods
from catalog.text.query import Term
from catalog.web.addresses import address_of, with_query
from catalog.web.views.filtered import FilteredPage
from catalog.web.views.lists import ClaimList, PaperList
from catalog.web.views.method_scores import scores_of

_MENTIONS_SHOWN = 15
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
        others = same_name(self.facet_index, self.kind, self.name)
        return super().get_context_data() | {
            "same_name": [
                (name, address_of(self.kind, name.slug), papers, "" if name.plain_key else self._long_name_of(name))
                for name, papers in others
            ],
            "is_only_a_name": bool(others) and self._is_only_a_name(),
            "named": self.row,
            "section": f"{self.kind}s",
            "admin_address": reverse(f"admin:catalog_{self.kind}_change", args=[self.row.pk]),
            "tidy_address": reverse("tidy", args=[self.kind, self.row.slug]),
        }

    def _long_name_of(self, name: Name) -> str:
        aliases = type(self.row).objects.filter(pk=name.pk).values_list("aliases", flat=True).first() or []
        return next((alias for alias in aliases if " " in alias), "")

    def _is_only_a_name(self) -> bool:
        """All that was filed under it went to its namesakes."""
        papers = self.facet_index.papers.relations[self.dimension].owners_of(self.name.pk)
        return not (self.name.plain_key or len(papers) or self.row.paper_links.filter(status__in=LIVE).exists())


class TopicPage(NamePage, PaperList):
    kind = dimension = "topic"
    own_view = "Papers"
    template_name = "catalog/topic.html"

    def shown_facets(self) -> list[facets.Facet]:
        """A paper has several topics, so the others narrow the list."""
        return FilteredPage.shown_facets(self)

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
        context, listed = super().answer(), listed_methods()
        base = bases_of(self.facet_index, listed, [self.row]).get(self.row.pk)
        known = listed.entry_for(self.row.name, self.row.qualifier)
        apart = variants_of(self.facet_index, listed, self.row) if known else namesakes(self.facet_index, self.row)
        context |= self._mentions(context["paginator"])
        if context["page_obj"].number == 1:
            context |= scores_of(self.row, self.facet_index, self.address, self.request.GET.get("group", ""))
        if context.get("boards"):  # so that the page is not taken for empty
            context["count"] = context.get("count") or len(context["boards"])
        return context | {
            "listed": known,
            "base": base and {"name": base.name, "address": address_of("method", base.slug)},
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
            "namesakes": [(name, address_of("method", name.slug)) for name in apart],
        }

    def _is_only_a_name(self) -> bool:
        return super()._is_only_a_name() and not listed_methods().entry_for(self.row.name, self.row.qualifier)

    def _mentions(self, comparing: Paginator) -> dict[str, Any]:
        """They follow the last of the claims that compare."""
        if "outcome" in self.filterset.chosen:
            return {}
        selection = ClaimSelection(self.facet_index, self.filterset.chosen, self.filterset.team)
        ids, has_older = other_mentions(self.row, selection)
        page = Paginator(ids, _MENTIONS_SHOWN).get_page(self.request.GET.get("at"))
        last = [("page", str(comparing.num_pages))] * (comparing.num_pages > 1)
        return {
            "count": comparing.count + len(ids),
            "mentions": page,
            "mentions_address": self.address.changed(added=last),
            "mentioning": prefetching.in_order(prefetching.with_papers(Claim.objects.all()), list(page)),
            "name_terms": [Term(self.row.name, is_quoted=True)],
            "more_mentions": page.has_next() and self.address.changed(added=[*last, ("at", str(page.number + 1))]),
            "has_older_mentions": has_older and not page.has_next(),
        }
