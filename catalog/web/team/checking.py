"""The queue for checking suggestions, one paper at a time. `at` is the paper, `item` its suggestion in hand."""

from typing import Any

from django.contrib import messages
from django.core.exceptions import BadRequest
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.safestring import mark_safe

from catalog.models import ChangeSet, Claim, Paper, Role, Status
from catalog.queries.checking import KINDS, Item, Queue, items_of
from catalog.queries.filtersets import CatalogFilter, ClaimFilter, PaperFilter
from catalog.services import editing, undoing
from catalog.services.decisions import decide
from catalog.services.history import Changes
from catalog.text.plurals import counted
from catalog.web.access import requires
from catalog.web.addresses import ListAddress
from catalog.web.marks import checking_html
from catalog.web.reviewing import decide_as_posted
from catalog.web.team.claim_forms import ClaimForm, FilingForm
from catalog.web.writing import page_change_set, page_changes

_STEPS = "checked"  # in the session: each action's id, with the address at which it was taken
_STEPS_KEPT = 50


@requires(Role.REVIEWER)
def papers_queue(request: HttpRequest) -> HttpResponse:
    return _Desk(request, PaperFilter, "papers").respond()


@requires(Role.REVIEWER)
def claims_queue(request: HttpRequest) -> HttpResponse:
    return _Desk(request, ClaimFilter, "claims").respond()


class _Desk:
    def __init__(self, request: HttpRequest, filter_class: type[CatalogFilter], list_name: str) -> None:
        self.request = request
        self.list_name = list_name
        self.filterset = filter_class(request.GET, viewer=request.user)
        self.address = ListAddress(request.path, self.filterset)
        at = request.GET.get("at", "")
        self.paper: Any = (
            Paper.objects.select_related("text", "venue").filter(public_id=at).first() if at.isalnum() else None
        )

    def respond(self) -> HttpResponse:
        if self.filterset.problems:
            return self._page()
        if self.request.method == "POST":
            if "undo" in self.request.POST:
                return self._undo()
            if self.paper:
                return self._act()
            messages.warning(self.request, "That paper was merged or deleted meanwhile.")
        if self.paper and self.request.GET.get("item") == "next":
            return redirect(self._following() or self._at())
        if not self.paper and (first := Queue(self.filterset).first()):
            return redirect(self._of_paper(first))
        return self._page(self._form(items_of(self.paper)) if self.paper else None)

    def _act(self) -> HttpResponse:
        posted, form = self.request.POST, None
        with page_change_set(self.request, "Checked a paper’s suggestions") as changes:
            items = items_of(self.paper)
            item = _find(items, self.request.GET.get("item"))
            if form := self._form(items):
                if not form.is_valid():
                    return self._page(form)
                form.store(changes)
                item = (
                    Item("claim", form.instance)
                    if isinstance(form, ClaimForm)
                    else Item(form.link.target_field, form.link)
                )
                messages.success(self.request, "Saved and confirmed.")
            elif "selected" in posted:
                item = self._claim_of_selection(changes)
            elif "all" in posted:
                seen = [
                    each.row
                    for each in items
                    if each.waits and f"{each.key}-{each.row.version}" in posted["all"].split()
                ]
                messages.success(
                    self.request, f"Confirmed {counted(decide(changes, seen, Status.CONFIRMED), 'suggestion')}."
                )
                item = None
            elif not item:
                messages.warning(self.request, "That suggestion was deleted meanwhile.")
            elif decide_as_posted(self.request, changes, item.row):
                messages.success(self.request, f"{item.row.get_status_display()} the {item.kind}.")
            else:
                return redirect(self._at(item))
        if changes.change_set:
            step = [changes.change_set.pk, self._at(_find(items, self.request.GET.get("item")))]
            self.request.session[_STEPS] = [*self.request.session.get(_STEPS, []), step][-_STEPS_KEPT:]
        if item and item.key not in (each.key for each in items):  # just added, and there may be more to add
            return redirect(self._at(item))
        return redirect(self._after(item))

    def _claim_of_selection(self, changes: Changes) -> Item | None:
        posted = self.request.POST
        near = posted.get("near", "")
        claim = Claim(paper=self.paper, kind=posted.get("kind", ""), quote=posted["selected"].replace("\0", ""))
        claim.start = int(near) if near.isdecimal() and len(near) < 9 else 0
        if claim.kind not in Claim.Kind.values:
            raise BadRequest(f"The kind must be one of {', '.join(Claim.Kind.values)}.")
        if not claim.anchor():
            messages.warning(self.request, "Those words are not in the abstract. It may have changed meanwhile.")
            return None
        if twin := self.paper.claims.filter(text=claim.text, start=claim.start, end=claim.end).first():
            twin.kind, twin.status = claim.kind, Status.CONFIRMED
            claim = twin
        editing.save(changes, claim)
        messages.success(self.request, "Added as a claim.")
        return Item("claim", claim)

    def _undo(self) -> HttpResponse:
        *earlier, (pk, address) = self.request.session.get(_STEPS) or [(0, "")]
        self.request.session[_STEPS] = earlier
        if not (action := ChangeSet.objects.filter(pk=pk).first()):
            messages.info(self.request, "There is nothing to undo.")
            return redirect(self.request.get_full_path())
        if undoing.undo(page_changes(self.request, undoing.summary_of(action)), action).kept:
            messages.warning(self.request, "Not undone, because later work depends on it.")
        else:
            messages.success(self.request, "Undone.")
        return redirect(address)

    def _form(self, items: list[Item]) -> Any:
        """`edit` is "item" for the one in hand, or else the kind of a new one."""
        data, wanted = self.request.POST if self.request.method == "POST" else None, self.request.GET.get("edit", "")
        item = _find(items, self.request.GET.get("item")) if wanted == "item" else None
        if wanted == "item" and not item and data:  # deleted meanwhile, so what was typed makes a new one
            wanted = self.request.GET.get("item", "").partition("-")[0]
        kind, row = (item.kind, item.row) if item else (wanted, None)
        if kind == "claim":
            return ClaimForm(self.paper, data, row)
        return FilingForm(self.paper, data, kind, row) if kind in KINDS else None

    def _after(self, item: Item | None) -> str:
        """The next suggestion that waits, in this paper or else in the next."""
        items = items_of(self.paper)
        keys = [each.key for each in items]
        later = items[keys.index(item.key) + 1 :] if item and item.key in keys else items
        if following := next((each for each in later if each.waits), None):
            return self._at(following)
        return self._following() or self.address.current

    def _following(self) -> str:
        filterset = type(self.filterset)(self.request.GET, viewer=self.request.user)  # with what was just decided
        pk = Queue(filterset).after(self.paper)
        return self._of_paper(pk) if pk else ""

    def _of_paper(self, pk: int) -> str:
        public_ids = Paper.objects.filter(pk=pk).values_list("public_id", flat=True)
        return self.address.changed(added=[("at", public_id) for public_id in public_ids])

    def _at(self, item: Item | None = None, edit: str = "") -> str:
        pairs = [("at", self.paper.public_id), ("item", item.key if item else ""), ("edit", edit)]
        return self.address.changed(added=[pair for pair in pairs if pair[1]])

    def _page(self, form: Any = None) -> HttpResponse:
        context: dict[str, Any] = {"filter": self.filterset, "address": self.address}
        if not self.filterset.problems:
            context |= {
                "count": len(Queue(self.filterset)),
                "list_address": self.address.on(self.list_name),
                "can_undo": bool(self.request.session.get(_STEPS)),
            }
            context |= self._about_paper(form) if self.paper else {}
        return render(self.request, "catalog/team/check.html", context, status=400 if form and form.is_bound else 200)

    def _about_paper(self, form: Any) -> dict[str, Any]:
        items, text = items_of(self.paper), self.paper.text
        current = _find(items, self.request.GET.get("item")) or next(
            (each for each in (*filter(lambda i: i.waits, items), *items)), None
        )
        at = items.index(current) if current else 0
        next_paper = self.address.changed(added=[("at", self.paper.public_id), ("item", "next")])
        skip = next((self._at(each) for each in items[at + 1 :] if each.waits), next_paper)
        return {
            "paper": self.paper,
            "abstract": text and mark_safe(checking_html(text, items, current)),
            "items": [(item, self._at(item)) for item in items],
            "current": current,
            "form": form,
            "is_editing": self.request.GET.get("edit") == "item",
            "waiting": " ".join(f"{item.key}-{item.row.version}" for item in items if item.waits),
            "to": {
                "here": self._at(current),
                "edit": self._at(current, "item"),
                "skip": skip,
                "next_paper": next_paper,
                "up": self._at(items[max(at - 1, 0)]) if items else "",
                "down": self._at(items[min(at + 1, len(items) - 1)]) if items else "",
                **{f"add_{kind}": self._at(current, kind) for kind in KINDS},
            },
        }


def _find(items: list[Item], key: str | None) -> Item | None:
    return next((item for item in items if item.key == key), None)
