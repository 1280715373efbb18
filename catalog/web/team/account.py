"""Signing in, joining by a link, and changing one's password."""

from typing import Any

from django.contrib import messages
from django.contrib.auth import login, views
from django.contrib.auth.decorators import login_not_required
from django.contrib.auth.forms import AuthenticationForm, SetPasswordForm, UserCreationForm
from django.contrib.messages.views import SuccessMessageMixin
from django.core.exceptions import NON_FIELD_ERRORS
from django.forms import BaseForm
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse_lazy
from django.utils.http import url_has_allowed_host_and_scheme
from django.views.decorators.cache import never_cache
from django.views.decorators.debug import sensitive_post_parameters

from catalog.forms.unsaved import UnsavedForm
from catalog.models import ChangeSet
from catalog.services import signing_in
from catalog.services.history import change_set
from catalog.services.team import accounts

_HELP = {"username": "Without spaces.", "password1": "At least 8 characters, and hard to guess."}


class SignIn(views.LoginView):
    template_name = "catalog/sign_in.html"
    form_class = AuthenticationForm

    @property
    def unsaved(self) -> UnsavedForm | None:
        return UnsavedForm.unpacked(self.request.POST.get("unsaved", ""))

    def get_redirect_url(self) -> str:
        """Django drops an address of over 2,048 characters, such as the bookmarklet's. A query names no host."""
        address = self.request.POST.get("next", self.request.GET.get("next", ""))
        hosts, is_secure = self.get_success_url_allowed_hosts(), self.request.is_secure()
        return address if url_has_allowed_host_and_scheme(address.partition("?")[0], hosts, is_secure) else ""

    def get_context_data(self, **context: Any) -> dict[str, Any]:
        return super().get_context_data(unsaved=self.unsaved, **context)

    def form_valid(self, form: AuthenticationForm) -> HttpResponse:
        response, unsaved = super().form_valid(form), self.unsaved
        return render(self.request, "catalog/unsaved.html", {"unsaved": unsaved}) if unsaved else response

    def form_invalid(self, form: AuthenticationForm) -> HttpResponse:
        response = super().form_invalid(form)
        if form.has_error(NON_FIELD_ERRORS, signing_in.TOO_MANY):
            response.status_code = 429
        return response


class ChangePassword(SuccessMessageMixin, views.PasswordChangeView):
    template_name = "catalog/team/password.html"
    success_url = reverse_lazy("team")
    success_message = "Your password is changed."


@login_not_required
@never_cache
@sensitive_post_parameters()
def join(request: HttpRequest, secret: str) -> HttpResponse:
    """A refused form is a 200 here, as any other status would put the link's secret in the log."""
    if not (invitation := accounts.invitation_with(secret)):
        return render(request, "catalog/team/join.html", status=404)
    data, account = request.POST if request.method == "POST" else None, invitation.account
    form: Any = SetPasswordForm(account, data, label_suffix="") if account else UserCreationForm(data, label_suffix="")
    _shorten_help(form)
    if not form.is_valid():
        return render(request, "catalog/team/join.html", {"invitation": invitation, "form": form})
    user = form.save(commit=False)
    summary = "Set a new password by a link" if account else f"Joined as {invitation.role}"
    with change_set(summary, None, ChangeSet.Entrance.PAGE) as changes:
        # Checked again, now that nobody else can write.
        if not accounts.invitation_with(secret) or (not account and type(user).objects.filter(username=user).exists()):
            return redirect(request.path)
        accounts.accept(changes, invitation, user)
    login(request, user)
    messages.success(request, f"Welcome, {user}.")
    return redirect("team")


def _shorten_help(form: BaseForm) -> None:
    """Django lists every rule beforehand. One that is broken is named in the error anyway."""
    for name, field in form.fields.items():
        field.help_text = _HELP.get(name.removeprefix("new_"), "")
