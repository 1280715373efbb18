"""Beginning an import, its preview, its progress and its report."""

from dataclasses import replace
from typing import Any, cast

from django.contrib import admin, messages
from django.contrib.auth.models import User
from django.core.exceptions import PermissionDenied
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect

from catalog.admin.import_form import PRIVATE, ImportForm, OptionsForm
from catalog.admin.read_only import ReadOnlyAdmin
from catalog.forms.once import applied_once
from catalog.models import Import
from catalog.services.importing import IfDeleted, ImportOptions, jobs
from catalog.services.importing.report import NOTES

_NEEDED = ("catalog.add_import", "catalog.add_paper", "catalog.change_paper")
_CHOICES = {"bring_back": IfDeleted.BRING_BACK, "keep_out": IfDeleted.KEEP_OUT}  # by the name of their button


@admin.register(Import)
class ImportAdmin(ReadOnlyAdmin):
    list_display = ["summary", "state_now", "actor", "started_at", "created", "updated", "unchanged", "refused"]
    list_select_related = ["actor", "change_set"]
    list_filter = ["state", "started_at"]
    search_fields = ["summary"]

    def get_queryset(self, request: HttpRequest) -> Any:
        rows = super().get_queryset(request).prefetch_related("change_set__undone_by")
        return rows.defer("refusals", "notices", "plan", "deletions")

    @admin.display(description="state", ordering="state")
    def state_now(self, row: Import) -> str:
        return (row.change_set and row.change_set.undone_label) or row.get_state_display()

    def has_add_permission(self, request: HttpRequest) -> bool:
        return request.user.has_perms(_NEEDED)

    def has_view_permission(self, request: HttpRequest, obj: Import | None = None) -> bool:
        return self.has_add_permission(request) or super().has_view_permission(request, obj)

    def add_view(self, request: HttpRequest, *args: Any, **options: Any) -> HttpResponse:
        if not self.has_add_permission(request):
            raise PermissionDenied
        form = ImportForm(request.POST, request.FILES) if request.method == "POST" else ImportForm()
        if form.is_valid():
            actor = cast(User, request.user)
            stored = [jobs.uploaded_member(*member) for member in form.members]
            stored += [jobs.uploaded_pdf(str(pdf.name), pdf.chunks()) for pdf in form.pdfs]
            with applied_once(request):
                return redirect(jobs.begin_import(actor, form.contents(), form.wanted, form.options, stored))
        return self.page(request, "admin/catalog/import/begin.html", title="Import papers", form=form)

    def change_view(self, request: HttpRequest, object_id: str, *args: Any, **options: Any) -> HttpResponse:
        row = self.visible_object(request, object_id)
        previewed = jobs.options_of(row)
        columns = ", ".join(f"{header}={field}" for header, field in previewed.columns.items())
        shown = {"venue": previewed.venue, "year": previewed.year, "columns": columns, "encoding": previewed.encoding}
        shown["notes"] = PRIVATE if previewed.private_notes else ""
        form = OptionsForm(shown | request.POST.dict() if request.method == "POST" else None, initial=shown)
        if request.method == "POST":
            if not self.has_add_permission(request):
                raise PermissionDenied
            if response := self._act(request, row, form):
                return response
        context = {"original": row, "row": row, "form": form, "may_act": self.has_add_permission(request)}
        context["may_go_on"] = context["may_act"] and not _is_private_to_another(request, row)
        context["brings_back"] = previewed.if_deleted == IfDeleted.BRING_BACK
        context["about_notes"] = next((line["text"] for line in row.notices if line["where"] == NOTES), "")
        context["notices"] = [line for line in row.notices if line["where"] != NOTES]
        name = "progress" if request.headers.get("X-Requested-With") == "fetch" else "page"
        return self.page(request, f"admin/catalog/import/{name}.html", title=f"Import of {row}", **context)

    def _act(self, request: HttpRequest, row: Import, form: OptionsForm) -> HttpResponse | None:
        if "discard" in request.POST:
            jobs.discard(row)
            return redirect("admin:catalog_import_changelist")
        if _is_private_to_another(request, row):
            raise PermissionDenied
        if "again" in request.POST:
            jobs.try_again(row)
        elif row.state != Import.State.PREVIEWED:
            if typed := [f"{form[name].label}: “{form[name].data}”" for name in form.changed_data]:
                messages.warning(
                    request, f"Not applied, because this import had gone on meanwhile. {'. '.join(typed)}."
                )
        elif form.is_valid():
            self._preview_or_confirm(request, row, form.options)
        else:
            return None
        return redirect(row)

    def _preview_or_confirm(self, request: HttpRequest, row: Import, typed: ImportOptions) -> None:
        """Only what was previewed is ever confirmed."""
        previewed = jobs.options_of(row)
        pressed = (choice for button, choice in _CHOICES.items() if button in request.POST)
        wanted = replace(typed, if_deleted=next(pressed, previewed.if_deleted))
        if "confirm" not in request.POST:
            jobs.preview_again(row, wanted)
        elif wanted == previewed:
            jobs.confirm(row, cast(User, request.user))
        else:
            jobs.preview_again(row, wanted)
            messages.warning(request, "Nothing is imported yet: you changed the options. Confirm this new preview.")


def _is_private_to_another(request: HttpRequest, row: Import) -> bool:
    """Whoever confirms an import gets its notes, and could choose to publish them."""
    return jobs.options_of(row).private_notes and row.actor_id != request.user.pk
