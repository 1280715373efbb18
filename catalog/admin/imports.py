"""Beginning an import, its preview, its progress and its account."""

from typing import Any, cast

from django.contrib import admin
from django.contrib.auth.models import User
from django.core.exceptions import PermissionDenied
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect

from catalog.admin.import_form import ImportForm, OptionsForm
from catalog.admin.read_only import ReadOnlyAdmin
from catalog.forms.once import applied_once
from catalog.models import Import, Process
from catalog.services.importing import jobs

_NEEDED = ("catalog.add_import", "catalog.add_paper", "catalog.change_paper")


@admin.register(Import)
class ImportAdmin(ReadOnlyAdmin):
    list_display = ["summary", "state", "actor", "started_at", "created", "updated", "unchanged", "refused"]
    list_select_related = ["actor"]
    list_filter = ["state", "started_at"]
    search_fields = ["summary"]

    def get_queryset(self, request: HttpRequest) -> Any:
        return super().get_queryset(request).defer("refusals", "notices", "plan")

    def has_add_permission(self, request: HttpRequest) -> bool:
        return request.user.has_perms(_NEEDED)

    def has_view_permission(self, request: HttpRequest, obj: Import | None = None) -> bool:
        return self.has_add_permission(request) or super().has_view_permission(request, obj)

    def add_view(self, request: HttpRequest, *args: Any, **options: Any) -> HttpResponse:
        if not self.has_add_permission(request):
            raise PermissionDenied
        form = ImportForm(request.POST, request.FILES) if request.method == "POST" else ImportForm()
        if form.is_valid():
            with applied_once(request):
                return redirect(jobs.begin_import(cast(User, request.user), form.contents(), form.wanted, form.options))
        return self.page(request, "admin/catalog/import/begin.html", title="Import papers", form=form)

    def change_view(self, request: HttpRequest, object_id: str, *args: Any, **options: Any) -> HttpResponse:
        row = self.visible_object(request, object_id)
        given = row.options
        columns = ", ".join(f"{header}={field}" for header, field in given.get("columns", {}).items())
        form = OptionsForm(request.POST if "preview" in request.POST else None, initial=given | {"columns": columns})
        if request.method == "POST":
            if not self.has_add_permission(request):
                raise PermissionDenied
            if response := self._act(request, row, form):
                return response
        context = {"original": row, "row": row, "form": form, "may_act": self.has_add_permission(request)}
        context["has_a_worker"] = Process.has_a_worker()
        name = "account" if request.headers.get("X-Requested-With") == "fetch" else "page"
        return self.page(request, f"admin/catalog/import/{name}.html", title=f"Import of {row}", **context)

    def _act(self, request: HttpRequest, row: Import, form: OptionsForm) -> HttpResponse | None:
        if "discard" in request.POST:
            jobs.discard(row)
            return redirect("admin:catalog_import_changelist")
        if "preview" in request.POST:
            if not form.is_valid():
                return None
            jobs.preview_again(row, form.options)
        elif "confirm" in request.POST:
            jobs.confirm(row, cast(User, request.user))
        elif "again" in request.POST:
            jobs.try_again(row)
        return redirect(row)
