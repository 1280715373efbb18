"""Setting up a survey, and its page."""

from typing import Any

from django import forms
from django.contrib import messages
from django.contrib.auth.models import User
from django.core.exceptions import PermissionDenied, ValidationError
from django.db.models import Count, Q
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse

from catalog.forms.lines import LabelsField
from catalog.forms.merging import MergingForm
from catalog.models import Candidate, Role, Survey, Viewer, has_role
from catalog.queries.review import screening as standing
from catalog.services import undoing
from catalog.services.history import Changes
from catalog.services.team import exclusion_reasons, screening
from catalog.text.plurals import counted
from catalog.text.storable import storable
from catalog.web.access import check_role, requires
from catalog.web.team.exclusion_reasons import FormerReasonsForm
from catalog.web.team.sources import SourceForm, in_words
from catalog.web.writing import page_change_set, posted_from, tell_with_undo

MAX_REASONS = 9  # each has a digit for its key


class SurveyForm(MergingForm):
    reasons = LabelsField(f"One a line, at most {MAX_REASONS}.", label="Reasons to exclude", required=True)
    keywords = LabelsField("Highlighted while you screen. One a line; “align*” is any word that begins so.")

    class Meta:
        model = Survey
        fields = ["name", "criteria", "reasons", "keywords", "reviewers", "lead"]
        widgets = {"criteria": forms.Textarea({"rows": 6}), "reviewers": forms.CheckboxSelectMultiple}
        help_texts = {
            "criteria": "What a paper needs to be included. Markdown.",
            "reviewers": "Each paper goes to two of them. If there is only one, that one vote decides.",
            "lead": "Settles conflicts.",
        }

    def initial_beyond_the_model(self) -> dict[str, Any]:
        self.label_suffix = ""
        able = [user.pk for user in User.objects.select_related("membership") if has_role(user, Role.REVIEWER)]
        for name in ("reviewers", "lead"):
            field: Any = self.fields[name]
            field.queryset = User.objects.filter(pk__in=able).order_by("username")
        return {"reviewers": able} if len(able) == 1 and not (self.instance.pk or self.is_bound) else {}

    @property
    def lacks_reviewers(self) -> bool:
        return len(self["reviewers"]) < 2

    def clean_reasons(self) -> list[str]:
        if len(self.cleaned_data["reasons"]) > MAX_REASONS:
            raise ValidationError(f"Give at most {MAX_REASONS}.")
        return list(self.cleaned_data["reasons"])

    def clean_reviewers(self) -> Any:
        """One is enough. Subclasses that were written for the first release call this."""
        return self.cleaned_data["reviewers"]


def may_manage(user: Viewer, survey: Survey) -> bool:
    return has_role(user, Role.REVIEWER if user == survey.lead else Role.CURATOR)


def survey_called(slug: str) -> Survey:
    return get_object_or_404(Survey.objects.select_related("lead"), slug=storable(slug))


@requires(Role.READER)
def survey_list(request: HttpRequest) -> HttpResponse:
    """With `source`, it offers to add those papers to one."""
    counts = {
        outcome: Count("candidates", filter=Q(candidates__outcome=outcome)) for outcome in Candidate.Outcome.values
    }
    surveys = Survey.objects.prefetch_related("lead__membership").annotate(**counts).order_by("-pk")
    source = SourceForm(request) if request.GET.get("source") else None
    if source and not surveys and has_role(request.user, Role.CURATOR):
        return redirect(reverse("new-survey", query=request.GET))
    return render(request, "catalog/team/surveys.html", {"surveys": surveys, "source": source})


@requires(Role.CURATOR)
def new_survey(request: HttpRequest) -> HttpResponse:
    source = SourceForm(request)
    if request.method != "POST":
        form = SurveyForm(initial={"lead": request.user.pk, "reasons": ["Off topic"]})
    else:
        with page_change_set(request, "") as changes:
            form = SurveyForm(request.POST)
            if all([form.is_valid(), source.is_valid()]):
                form.store(changes)
                changes.summary = (
                    f"Began the survey “{form.instance}” with {counted(source.add_to(changes, form.instance))}"
                )
                return redirect(form.instance)
    return _form_page(request, form=form, source=source)


@requires(Role.READER)
def survey_page(request: HttpRequest, slug: str) -> HttpResponse:
    survey = survey_called(slug)
    progress, flow, agreement = standing.progress_of(survey), standing.flow_of(survey), standing.agreement_of(survey)
    context = {
        "survey": survey,
        "flow": flow,
        "sources": [(address, in_words(address), count) for address, count in flow.sources],
        "progress": progress,
        "stranded": standing.absent_reviewers(survey),
        "is_alone": standing.is_alone(survey),
        "may_settle": screening.may_settle(request.user, survey),
        "revised": standing.revised_votes(survey).count(),
        "agreement": agreement[1:] if len(agreement) == 2 else agreement,  # one pair needs no total
        "to_screen": standing.blank_votes(request.user).filter(candidate__survey=survey).count(),
        "source": SourceForm(request) if may_manage(request.user, survey) else None,
    }
    return render(request, "catalog/team/survey.html", context)


@requires(Role.REVIEWER)
def edit_survey(request: HttpRequest, slug: str) -> HttpResponse:
    if request.method != "POST":
        survey = _managed(request, slug)
        return _settings_page(request, survey, SurveyForm(instance=survey), FormerReasonsForm(survey, survey.reasons))
    if "delete" in request.POST:
        return _delete(request, slug)
    with page_change_set(request, "") as changes:
        survey = _managed(request, slug)
        form = SurveyForm(request.POST, instance=survey_called(slug))
        is_valid = form.is_valid()
        former = FormerReasonsForm(survey, form.cleaned_data.get("reasons", survey.reasons), request.POST)
        if not (is_valid and former.is_valid()):
            return _settings_page(request, survey, form, former)
        consequences = _store(changes, form, former.rewordings)
        changes.summary = ". ".join([f"Changed the survey “{survey}”", *consequences])
    if consequences and changes.change_set and undoing.may_undo(request.user, changes.change_set):
        tell_with_undo(request, changes)
    elif consequences:
        messages.success(request, f"{changes.summary}.")
    return redirect(survey)


def _store(changes: Changes, form: SurveyForm, rewordings: dict[str, str]) -> list[str]:
    """Returns what follows from it for the votes, in words."""
    survey, has_other_reviewers = form.instance, "reviewers" in form.changed_fields
    form.store(changes)
    exclusion_reasons.reword(changes, survey, rewordings)
    consequences = [f"“{old}” now counts as “{new}”" for old, new in rewordings.items()]
    if has_other_reviewers:
        waiting = survey.candidates.filter(outcome=Candidate.Outcome.WAITING)
        before = waiting.count()
        screening.deal_again(changes, survey)
        if decided := before - waiting.count():
            consequences.append(f"One vote now decides {counted(decided)} that waited for a second")
    return consequences


def _delete(request: HttpRequest, slug: str) -> HttpResponse:
    with page_change_set(request, "") as changes:
        survey = _managed(request, slug)
        check_role(request, Role.CURATOR)  # who can also undo it
        changes.summary = f"Deleted the survey “{survey}”"
        changes.delete([survey])
    tell_with_undo(request, changes)
    return redirect("surveys")


def _settings_page(request: HttpRequest, survey: Survey, form: SurveyForm, former: FormerReasonsForm) -> HttpResponse:
    return _form_page(request, survey=survey, form=form, former=former, stranded=standing.absent_reviewers(survey))


@posted_from("survey")
def add_papers(request: HttpRequest, slug: str) -> HttpResponse:
    source = SourceForm(request)
    with page_change_set(request, "") as changes:
        survey = _managed(request, slug)
        try:
            if source.is_valid():
                changes.summary = f"Added {counted(source.add_to(changes, survey))} to the survey “{survey}”"
                messages.success(request, f"{changes.summary}.")
                return redirect(survey)
        except ValidationError as error:
            source.add_error(None, error)
    return _form_page(request, source=source, survey=survey)


def _managed(request: HttpRequest, slug: str) -> Survey:
    survey = survey_called(slug)
    if not may_manage(request.user, survey):
        raise PermissionDenied("Only its lead, or a curator, can change a survey.")
    return survey


def _form_page(request: HttpRequest, **context: Any) -> HttpResponse:
    return render(request, "catalog/team/survey_form.html", context, status=400 if request.method == "POST" else 200)
