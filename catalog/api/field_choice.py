"""`fields=id,title`: an answer with only those, and without the queries for the rest."""

from typing import Any

from django.utils.functional import cached_property
from rest_framework.exceptions import ValidationError
from rest_framework.permissions import SAFE_METHODS
from rest_framework.request import Request
from rest_framework.viewsets import GenericViewSet

FIELDS = "fields"


class ChoiceOfFields(GenericViewSet):
    @cached_property
    def chosen_fields(self) -> set[str]:
        """Empty for all. The answer to a write is always whole."""
        if not self.request or self.request.method not in SAFE_METHODS:
            return set()
        values = self.request.query_params.getlist(FIELDS)
        return {name.strip() for value in values for name in value.split(",")} - {""}

    def wants(self, *names: str) -> bool:
        """Any of these fields."""
        return not self.chosen_fields or not self.chosen_fields.isdisjoint(names)

    def initial(self, request: Request, *args: Any, **options: Any) -> None:
        super().initial(request, *args, **options)
        known = self.get_serializer().fields if self.chosen_fields else {}
        if unknown := sorted(self.chosen_fields.difference(known)):
            message = f'There is no field "{unknown[0][:60]}". The fields are {", ".join(known)}.'
            raise ValidationError({FIELDS: [message]})

    def get_serializer(self, *args: Any, **options: Any) -> Any:
        serializer: Any = super().get_serializer(*args, **options)
        if args and self.chosen_fields:  # without rows, it is asked for the schema
            fields = getattr(serializer, "child", serializer).fields
            for name in set(fields) - self.chosen_fields:
                del fields[name]
        return serializer
