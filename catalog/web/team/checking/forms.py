"""Correcting a suggestion, and adding what extraction missed."""

import re
from collections.abc import Iterable
from typing import Any, cast

from django import forms
from django.http import QueryDict

from catalog.forms.claims import BaseClaimForm, BaseResultForm, NumberField
from catalog.forms.lines import check_name
from catalog.forms.merging import MergingForm
from catalog.index.journal import NAME_MODELS
from catalog.models import Benchmark, Claim, Comparison, Method, Named, Paper, PaperBenchmark, Result, Status, Topic
from catalog.queries.review.checking import QueueItem
from catalog.services import editing
from catalog.services.claims import claim_benchmarks
from catalog.services.claims.decisions import decide
from catalog.services.history import Changes
from catalog.services.taxonomy import tagging
from catalog.text.amounts import result_in_words
from catalog.text.names import slug_key

_OUTCOME_FIELDS = {outcome.replace(" ", "_"): outcome for outcome in Comparison.Outcome.values}


class NamesField(forms.CharField):
    """Several, with commas between them. One that the catalog lacks is added."""

    def __init__(self, label: str, model: type[Named]) -> None:
        widget = forms.TextInput({"data-names": model._meta.model_name, "data-several": True})
        super().__init__(label=label, required=False, max_length=2000, widget=widget)
        self.model = model

    def clean(self, value: Any) -> list[str]:
        text = super().clean(value)
        names = [text] if "," in text and self.model.named(text) else re.split(r"\s*,\s*", text)
        for name in filter(None, names):
            check_name(name)
        return list(filter(None, names))


class _WithNames(MergingForm):
    def named(self, changes: Changes, field: str) -> list[Any]:
        model = cast(NamesField, self.fields[field]).model
        return list(dict.fromkeys(tagging.name_called(changes, model, name) for name in self.cleaned_data[field]))


class ResultForm(_WithNames, BaseResultForm):
    benchmark_names = NamesField("Benchmark of this number", Benchmark)
    baseline_names = NamesField("Against", Method)
    remove = forms.BooleanField(required=False, label="Remove this number")

    field_order = ["value", "high", "unit", "metric", "type", "direction", "bound", "benchmark_names", "baseline_names"]

    class Meta:
        model = Result
        fields = ["value", "high", "unit", "metric", "type", "direction", "bound", "system", "condition"]
        field_classes = {"value": NumberField, "high": NumberField}
        labels = {
            "value": "Number",
            "high": "Top of a range",
            "type": "It is a",
            "direction": "A change goes",
            "system": "System, if not the paper’s own",
            "condition": "Setting",
        }
        widgets = {
            "unit": forms.TextInput({"placeholder": "%, points, x"}),
            "condition": forms.TextInput({"placeholder": "7B"}),
        }

    def __init__(self, key: str, data: QueryDict | None, result: Result | None) -> None:
        options = {"label_suffix": "", "use_required_attribute": False, "empty_permitted": not result}
        super().__init__(data, instance=result, prefix=f"result-{key}", **options)
        self.key = key
        if data and not result and data.get(self.add_prefix("seen")):
            self.clashes[None] = "This number was deleted while you were editing. Save again to add it anew."
            self._writable_data()[self.add_prefix("seen")] = ""

    def initial_beyond_the_model(self) -> dict[str, Any]:
        result = self.instance
        if not result.pk:
            del self.fields["remove"]
            return {}
        return super().initial_beyond_the_model() | {
            "benchmark_names": _listed(result.benchmarks.all()),
            "baseline_names": _listed(result.baselines.all()),
            "remove": False,
        }

    @property
    def stays(self) -> bool:
        """Of a form that is valid."""
        return bool(self.instance.pk or self.has_changed()) and not self.cleaned_data.get("remove")

    def store_in(self, changes: Changes, claim: Claim) -> None:
        if self.cleaned_data.get("remove"):
            editing.delete(changes, [self.instance])
            return
        changed, is_new, self.instance.claim = self.changed_fields, not self.instance.pk, claim
        self.store(changes)
        for field in ("benchmark", "baseline"):
            if f"{field}_names" in changed:
                editing.set_related(changes, self.instance, f"{field}s", self.named(changes, f"{field}_names"))
                self.instance.refresh_from_db()
        if is_new:
            editing.inherit_benchmark(changes, self.instance)


class ClaimForm(_WithNames, BaseClaimForm):
    """With its results, and room for one more. Saving it confirms the claim."""

    benchmark_names = NamesField("On benchmarks", Benchmark)
    better = NamesField("Better than", Method)
    on_par = NamesField("On par with", Method)
    worse = NamesField("Worse than", Method)

    class Meta:
        model = Claim
        fields = ["quote", "kind", "source"]
        labels = {"quote": "Words", "source": "Page or table"}
        widgets = {"quote": forms.Textarea({"rows": 3}), "source": forms.TextInput({"placeholder": "Table 2"})}

    def __init__(self, paper: Paper, data: QueryDict | None, claim: Claim | None = None) -> None:
        super().__init__(data, instance=claim or Claim(paper=paper), label_suffix="", use_required_attribute=False)
        self.fields["quote"].required &= bool(claim)
        self.fields["quote" if claim else "source"].widget.attrs["autofocus"] = True
        if not claim:
            self.fields["quote"].widget.attrs["placeholder"] = (
                "The paper’s own words. For a bare number, leave this empty."
            )
        stored = {str(result.pk): result for result in Result.objects.filter(claim=claim)} if claim else {}
        keys = dict.fromkeys(filter(str.isalnum, data.getlist("result")[:100])) if data else [*stored, "new"]
        self.results = [ResultForm(key, data, stored.get(key)) for key in keys]
        self._hide_benchmarks_that_follow()

    def _hide_benchmarks_that_follow(self) -> None:
        """A number is on its claim's benchmark. It is asked for its own only where that leaves a choice."""
        stored = _keys(self.initial.get("benchmark_names", ""))
        typed = _keys(self["benchmark_names"].value() or "")
        is_alone = sum(bool(form.instance.pk) for form in self.results) < 2
        for form in self.results:
            own = _keys(form["benchmark_names"].value() or "")
            follows = own == stored and bool(own or is_alone) if form.instance.pk else not own
            if follows and max(len(stored), len(typed)) < 2:
                form.fields["benchmark_names"].widget = forms.HiddenInput()

    def initial_beyond_the_model(self) -> dict[str, Any]:
        if not self.instance.pk:
            return {}
        compared = self.instance.comparisons.all()
        own = super().initial_beyond_the_model() | {"benchmark_names": _listed(self.instance.benchmarks.all())}
        return own | {
            field: _listed(each.method for each in compared if each.outcome == outcome)
            for field, outcome in _OUTCOME_FIELDS.items()
        }

    @property
    def item(self) -> QueueItem:
        return QueueItem("claim", self.instance)

    def is_valid(self) -> bool:
        return all([super().is_valid(), *(form.is_valid() for form in self.results)])

    def clean(self) -> dict[str, Any] | None:
        values, claim = self.cleaned_data, self.instance
        numbers = [form for form in self.results if form.is_valid() and form.stays]
        is_bare = values.get("quote") == "" or (claim.quote_is_generated and "quote" not in self.changed_fields)
        for form in numbers:
            self._check_benchmark(form)
            if not form.instance.pk and values.get("source"):
                self._check_repeat(form)
        if is_bare and not (numbers or any(form.errors for form in self.results)):
            self.add_error("quote", "Give the paper’s words, or a number.")
        elif is_bare and numbers and not claim.pk:
            values["quote"] = result_in_words(numbers[0].instance, self._benchmarks_of(numbers[0]))
            claim.quote_is_generated = True
        return super().clean()

    def _check_benchmark(self, form: ResultForm) -> None:
        """A number that would be left on none, though its claim has some."""
        typed = self.cleaned_data.get("benchmark_names", [])
        after = {_identity(name) for name in typed}
        before = {_identity(name) for name in self.initial.get("benchmark_names", "").split(", ") if name}
        own = {_identity(name) for name in form.cleaned_data["benchmark_names"]}
        loses_its_own = own and own <= before - after and after and len(after - before) != 1
        is_new_among_several = not form.instance.pk and len(after) > 1
        if (loses_its_own or is_new_among_several) and "benchmark_names" not in form.changed_fields:
            form.add_error(
                "benchmark_names", f"Name this number’s benchmark, or all of them for an average: {', '.join(typed)}."
            )

    def _check_repeat(self, form: ResultForm) -> None:
        same = {name: getattr(form.instance, name) for name in ("value", "high", "type", "bound", "direction")}
        same |= {f"{name}__iexact": getattr(form.instance, name) for name in ("unit", "metric", "system", "condition")}
        baselines = {_identity(name, Method) for name in form.cleaned_data["baseline_names"]}
        benchmarks = set(map(_identity, self._benchmarks_of(form)))
        for other in Result.objects.filter(claim__paper=self.instance.paper, **same).exclude(claim__source=""):
            if [{row.key for row in rows.all()} for rows in (other.benchmarks, other.baselines)] == [
                benchmarks,
                baselines,
            ]:
                self.add_error(None, other.claim.repeat_message)
                return

    def _benchmarks_of(self, form: ResultForm) -> list[str]:
        return list(form.cleaned_data["benchmark_names"] or self.cleaned_data.get("benchmark_names", []))

    def store(self, changes: Changes) -> None:
        changed, claim = self.changed_fields, self.instance
        super().store(changes)
        if "benchmark_names" in changed:
            editing.set_related(changes, claim, "benchmarks", self.named(changes, "benchmark_names"))
        if _OUTCOME_FIELDS.keys() & changed:
            outcomes = {m: outcome for field, outcome in _OUTCOME_FIELDS.items() for m in self.named(changes, field)}
            editing.set_comparisons(changes, claim, outcomes)
        for form in self.results:
            if form.has_changed():
                form.store_in(changes, claim)
        decide(changes, [Claim.objects.get(pk=claim.pk)], Status.CONFIRMED)


class TaggingForm(forms.Form):
    """A benchmark, method or topic of the paper. Naming another in place of a suggestion rejects that."""

    name = forms.CharField(validators=[check_name])
    role = forms.ChoiceField(
        label="The paper", choices=[("used", "uses it"), ("introduced", "introduces it")], required=False
    )

    def __init__(self, paper: Paper, data: QueryDict | None, kind: str, link: Any = None) -> None:
        initial = {"name": link.target.label, "role": getattr(link, "role", "")} if link else {}
        super().__init__(data, initial=initial, label_suffix="")
        self.paper, self.link = paper, link
        self.model: Any = NAME_MODELS[kind]
        self.fields["name"].label = kind.capitalize()
        self.fields["name"].widget.attrs |= {"data-names": kind, "autofocus": True}
        if self.model is not Benchmark:
            del self.fields["role"]

    @property
    def item(self) -> QueueItem:
        return QueueItem(self.link.target_field, self.link)

    def clean_name(self) -> str:
        if self.model is Topic and not Topic.named(self.cleaned_data["name"]):
            raise forms.ValidationError("There is no such topic. A curator can add it in the admin.")
        return str(self.cleaned_data["name"])

    def store(self, changes: Changes) -> None:
        name = self.cleaned_data["name"]
        target = tagging.name_called(changes, self.model, name)
        if self.link and self.link.target != target:
            if isinstance(self.link, PaperBenchmark):
                claim_benchmarks.move_to(changes, self.link, target)
                changes.update(self.link, untied=[])
            decide(changes, [self.link], Status.REJECTED)
        mention = target.name if name == target.label else name
        tagging.add_link(changes, [self.paper.pk], target, **{"mention": mention} if self.model is Benchmark else {})
        self.link = target.paper_links.get(paper=self.paper)
        if isinstance(self.link, PaperBenchmark) and self.cleaned_data["role"]:
            self.link.role = self.cleaned_data["role"]
            editing.save(changes, self.link)


def _listed(rows: Iterable[Named]) -> str:
    return ", ".join(row.label.replace(",", "") for row in rows)  # the name is the same without its commas


def _keys(listed: str) -> set[str]:
    return set(map(slug_key, listed.split(","))) - {""}


def _identity(name: str, model: type[Named] = Benchmark) -> str:
    """The same for all its spellings."""
    return row.key if (row := model.named(name)) else slug_key(name)
