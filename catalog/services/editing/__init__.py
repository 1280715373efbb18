"""A person's edits, from any entrance. What they set is marked as theirs, and what they delete is remembered."""

from catalog.services.editing.actions import (
    delete,
    finish_editing,
    inherit_benchmark,
    save,
    set_abstract,
    set_comparisons,
    set_related,
)
from catalog.services.editing.annotation_rules import protect_linked_claims

__all__ = [
    "delete", "finish_editing", "inherit_benchmark", "protect_linked_claims", "save", "set_abstract", "set_comparisons",
    "set_related",
]  # fmt: skip
