"""Inline forms that two people can have open at once."""

from typing import Any

from django.core.exceptions import ValidationError
from unfold.forms import PaginationInlineFormSet

from catalog.forms.merging import MergingForm


class MergingInlineForm(MergingForm):
    def validate_unique(self) -> None:
        """The formset compares only the rows on the page, and someone may have added another since."""
        super().validate_unique()
        for field in self.instance._meta.fields:  # as the model spells them, since the formset compares these
            if isinstance(self.cleaned_data.get(field.name), str):
                self.cleaned_data[field.name] = getattr(self.instance, field.name)
        if not self.errors and self.has_changed():
            try:
                self.instance.validate_constraints(exclude={"text", "start", "end"})
            except ValidationError as error:
                self.add_error(None, error.messages)


class MergingFormSet(PaginationInlineFormSet):
    def get_queryset(self) -> Any:
        """The admin draws one form for each of these, so they must be the rows that were sent, deleted ones too."""
        if self.is_bound and "forms" in vars(self):
            return [form.instance if form.instance.pk else None for form in self.initial_forms]
        return super().get_queryset()

    def _existing_object(self, pk: Any) -> Any:
        return super()._existing_object(pk) or self.model()

    def _construct_form(self, i: int, **options: Any) -> MergingForm:
        form: MergingForm = super()._construct_form(i, **options)
        if self.is_bound and i < self.initial_form_count() and form.instance._state.adding:
            form.stand_in_for_deleted_row()
        return form
