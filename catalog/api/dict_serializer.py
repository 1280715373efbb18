"""A serializer for answers that are thousands of plain values."""

from collections.abc import Callable
from typing import Any

from django.utils.functional import cached_property
from rest_framework import serializers
from rest_framework.fields import SkipField


class DictSerializer(serializers.Serializer):
    # Of a dict, it gives what its base would. That spends most of its time finding out how to read each value.

    def to_representation(self, instance: Any) -> dict[str, Any]:
        if type(instance) is not dict:
            return super().to_representation(instance)
        shown = {}
        for name, field, represent in self._representers:
            try:
                value = instance[name] if field.source == name and name in instance else field.get_attribute(instance)
            except SkipField:
                continue
            shown[name] = None if value is None else represent(value)
        return shown

    @cached_property
    def _representers(self) -> list[tuple[str, serializers.Field, Callable[[Any], Any]]]:
        return [(name, field, field.to_representation) for name, field in self.fields.items() if not field.write_only]
