"""Everyone's page of their own API tokens."""

from django import forms
from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.views.decorators.cache import never_cache

from catalog.models import ApiToken, Role
from catalog.services.team import api_tokens as service
from catalog.web.access import requires
from catalog.web.writing import actor_of, page_change_set, posted_from


class TokenForm(forms.ModelForm):
    class Meta:
        model = ApiToken
        fields = ["name"]
        error_messages = {"name": {"required": "Say what the token is for."}}


@requires(Role.READER)
@never_cache
def tokens(request: HttpRequest) -> HttpResponse:
    form, secret = TokenForm(request.POST if request.method == "POST" else None, label_suffix=""), ""
    if form.is_valid():
        with page_change_set(request, "Made an API token") as changes:
            secret = service.issue(changes, form.instance.name)
        form = TokenForm(label_suffix="")
    context = {
        "form": form,
        "secret": secret,
        "tokens": actor_of(request).api_tokens.filter(revoked_at=None),
        "example": request.build_absolute_uri(reverse("api:paper-list")),
    }
    return render(request, "catalog/team/tokens.html", context, status=400 if form.errors else 200)


@posted_from("tokens", Role.READER)
def revoke(request: HttpRequest, pk: int) -> HttpResponse:
    own = actor_of(request).api_tokens.all()
    with page_change_set(request, "Revoked an API token") as changes:
        service.revoke(changes, own.filter(pk=get_object_or_404(own, pk=pk).pk))
    messages.success(request, "That token no longer works.")
    return redirect("tokens")
