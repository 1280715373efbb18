"""Where someone is in the queue. The address says it: `at` is the paper, and `item` its suggestion in hand."""

from typing import Any

from django.http import HttpRequest
from django.utils.functional import cached_property

from catalog.models import Paper
from catalog.queries.filtering.filtersets import CatalogFilter
from catalog.queries.review.checking import KINDS, QueueItem, ReviewQueue, items_of
from catalog.web.addresses import ListAddress
from catalog.web.team.checking.forms import ClaimForm, TaggingForm

NEXT_PAPER = "next"  # in place of an item


class QueuePosition:
    def __init__(self, request: HttpRequest, filter_class: type[CatalogFilter]) -> None:
        self.request = request
        self.filterset = filter_class(request.GET, viewer=request.user)
        self.address = ListAddress(request.path, self.filterset)
        self.key = request.GET.get("item", "")
        self.paper: Any = Paper.with_public_id(request.GET.get("at", ""))

    @cached_property
    def items(self) -> list[QueueItem]:
        return items_of(self.paper, self.key) if self.paper else []

    @property
    def item(self) -> QueueItem | None:
        return next((item for item in self.items if item.key == self.key), None)

    def reload(self) -> None:
        self.paper = Paper.with_public_id(self.request.GET.get("at", ""))
        vars(self).pop("items", None)

    def form(self) -> ClaimForm | TaggingForm | None:
        """`edit` is "item" for the one in hand, or else the kind of a new one."""
        data = self.request.POST if self.request.method == "POST" else None
        kind, row = self.request.GET.get("edit", ""), None
        if kind == "item" and self.item:
            kind, row = self.item.kind, self.item.row
        elif kind == "item" and data:  # deleted meanwhile, so what was typed makes a new one
            kind = self.key.partition("-")[0]
        if kind == "claim":
            return ClaimForm(self.paper, data, row)
        return TaggingForm(self.paper, data, kind, row) if kind in KINDS else None

    def at(self, item: QueueItem | str | None = None, edit: str = "") -> str:
        key = item.key if isinstance(item, QueueItem) else item or ""
        pairs = [("at", self.paper.public_id), ("item", key), ("edit", edit)]
        return self.address.changed(added=[pair for pair in pairs if pair[1]])

    def waiting_after(self, item: QueueItem | None) -> QueueItem | None:
        keys = [each.key for each in self.items]
        later = self.items[keys.index(item.key) + 1 :] if item and item.key in keys else self.items
        return next((each for each in later if each.waits), None)

    def following_paper(self) -> str:
        """The address of the next in the queue, or of its first. Empty if there is none."""
        # With what was just decided.
        queue = ReviewQueue(type(self.filterset)(self.request.GET, viewer=self.request.user))
        paper = Paper.objects.filter(pk=(queue.after(self.paper) if self.paper else queue.first()) or 0).first()
        return self.address.changed(added=[("at", paper.public_id)]) if paper else ""
