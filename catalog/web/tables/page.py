"""A table as it was read, beside the page that it stands on. Reviewers check, correct and annotate it there."""

from typing import Any

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.views.decorators.http import require_http_methods

from catalog.forms.once import applied_once
from catalog.models import Annotation, Document, PaperTable, Role
from catalog.queries.access import may_see_pdfs
from catalog.queries.review.table_regions import Region, counting
from catalog.queries.review.waiting_tables import waiting_after, waiting_tables
from catalog.web.access import requires
from catalog.web.forms import TableAnnotationForm
from catalog.web.rendering.page_pictures import PagePicture
from catalog.web.rendering.table_readings import LabelledTableHtml
from catalog.web.tables import actions
from catalog.web.tables.forms import RegionForm
from catalog.web.tables.position import TablePosition
from catalog.web.team.checking.actions import can_undo, undo
from catalog.web.views.pdf_pages import why_no_picture
from catalog.web.views.threads import notes_on, threads_of
from catalog.web.writing import gone, page_change_set, posted_from

_TABLES = PaperTable.objects.select_related("paper", "decided_by")


@require_http_methods(["GET", "HEAD", "POST"])
def table_page(request: HttpRequest, public_id: str) -> HttpResponse:
    if request.method == "POST":
        return _check(request, public_id)
    return _render(TablePosition(request, get_object_or_404(_TABLES, public_id=public_id)))


@requires(Role.REVIEWER)
def tables_queue(request: HttpRequest) -> HttpResponse:
    """Leads to the first table that waits."""
    if request.method == "POST":
        return _undo(request)
    if table := waiting_tables().first():
        return redirect(table)
    return render(request, "catalog/team/tables_checked.html", {"can_undo": can_undo(request, actions.STEPS)})


@posted_from("paper-table")
def annotate_table(request: HttpRequest, public_id: str) -> HttpResponse:
    with page_change_set(request, "") as changes:
        if not (table := _TABLES.filter(public_id=public_id).first()):
            return gone(request, "table")
        place = TablePosition(request, table)
        form = TableAnnotationForm(table, place.marked_cell, request.POST)
        if form.is_valid():
            changes.summary = f"Annotated {form.instance.place_name}"
            form.store(changes)
    if form.errors:
        return _render(place, annotation_form=form)
    messages.success(request, "Your annotation is saved.")
    return redirect(f"{place.here}#note-{form.instance.pk}")


@requires(Role.REVIEWER)
def _check(request: HttpRequest, public_id: str) -> HttpResponse:
    if "undo" in request.POST:
        return _undo(request)
    outcome = actions.act(request, public_id)
    if isinstance(outcome, RegionForm):
        return _render(outcome.place, form=outcome)
    return redirect(outcome) if outcome else gone(request, "table")


def _undo(request: HttpRequest) -> HttpResponse:
    with applied_once(request):
        return redirect(undo(request, actions.STEPS))


def _render(place: TablePosition, **refused_forms: Any) -> HttpResponse:
    request, table = place.request, place.table
    threads = threads_of(notes_on(table.paper, request), lambda note: note.table_id == table.pk)
    notes = [thread.note for thread in threads]
    as_read = LabelledTableHtml(place, {note.cell for note in notes if note.cell})
    siblings = list(table.paper.tables.only("public_id", "number", "kind", "status", "paper_id"))
    at = siblings.index(table)
    context = {
        "section": "papers",
        "paper": table.paper,
        "table": table,
        "place": place,
        "as_read": as_read.html(),
        "of_all": as_read.of_all if place.has_results else {},
        "result_count": len(counting(place.results)),
        "marked": Region.of_cell(*place.cell).among(place.results) if place.cell and place.has_results else [],
        "siblings": siblings,
        "previous_table": siblings[at - 1] if at else None,
        "next_table": next(iter(siblings[at + 1 :]), None),
        "threads": threads,
        "at_their_place": True,
        **_source(place, notes),
        **(_checking(place) if place.may_correct else {}),
        **refused_forms,
    }
    return render(request, "catalog/paper_table.html", context, status=400 if refused_forms else 200)


def _source(place: TablePosition, notes: list[Annotation]) -> dict[str, Any]:
    table = place.table
    document = Document.objects.filter(sha256=table.document).first()
    context = {"document": document, "may_see_pdfs": may_see_pdfs(place.request.user)}
    if not document:
        return context | {"no_picture": "The PDF that this table was read from is not in the catalog."}
    if not context["may_see_pdfs"]:
        return context
    if problem := why_no_picture(table.document, table.page):
        return context | {"no_picture": problem}
    picture = PagePicture.of(table.document, table.page)
    if table.cells:
        picture.fit_to(place.printed.cells)
    if table.box and table.cells and not place.shows_page:
        picture.crop_to(table.box)
    picture.mark_annotations(note for note in notes if note.cell)
    for row, column in place.printed.numbers:
        picture.mark([place.printed.by_place[row, column].box], "number", link=place.at_cell(row, column))
    if box := place.selection and place.selection != Region() and place.printed.box_of(place.selection):
        picture.mark([box], "outline", "cell")
    elif table.box and not picture.shown:
        picture.mark([table.box], "outline whole", "cell")
    return context | {"picture": picture}


def _checking(place: TablePosition) -> dict[str, Any]:
    following, cell = waiting_after(place.table), place.cell
    marked = Region.of_cell(*cell) if cell and place.marked_cell and place.has_results else None
    return {
        "form": place.edited and RegionForm(place, place.edited, None),
        "edited_name": place.edited and place.printed.name_of(place.edited),
        "nearby": [(label, place.editing(region)) for label, region in place.nearby_regions()],
        "annotation_form": TableAnnotationForm(place.table, place.marked_cell),
        "can_undo": can_undo(place.request, actions.STEPS),
        "waiting_count": waiting_tables().count(),
        "following": following,
        "marked_region": marked,
        "can_strike": marked and counting(marked.among(place.results)),
        "to": {
            "edit_all": place.editing(Region()),
            "edit": place.editing(marked or Region()),
            "annotate": place.here.replace(place.address, reverse("table-annotations", args=[place.table.public_id])),
        },
    }
