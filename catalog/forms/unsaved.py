"""What a form held when it could not be saved: to show it, and to send it again."""

import re
from dataclasses import dataclass
from typing import Self

from django.core import signing
from django.http import HttpRequest, QueryDict

from catalog.forms.merging import fields_as_drawn
from catalog.forms.once import TOKEN_FIELD

# The last parts of the names of hidden fields and buttons.
_NOT_TYPED = re.compile(
    r"(?:.*-)?(?:\w*seen|id|paper|claim|candidate|version|near|result|back|next|from|shown|total|address|action|index"
    r"|select_across|confirm|all|drawn\w*|_\w+|[A-Z_]+)"
)


@dataclass(frozen=True, slots=True)
class UnsavedForm:
    address: str
    values: list[tuple[str, str]]
    had_files: bool = False

    @classmethod
    def of(cls, request: HttpRequest) -> Self | None:
        """None for a form with a password, which must never come back in a page."""
        if request.method != "POST" or not request.resolver_match or any("password" in name for name in request.POST):
            return None
        values = [(name, value) for name, each in request.POST.lists() for value in each if name != TOKEN_FIELD]
        return cls(request.get_full_path(), values, bool(request.FILES))

    @classmethod
    def unpacked(cls, text: str) -> Self | None:
        try:
            return cls(*signing.loads(text, salt=__name__))
        except signing.BadSignature:
            return None

    @property
    def packed(self) -> str:
        """For a hidden field, so that nothing of it is stored before its sender has signed in."""
        return signing.dumps([self.address, self.values, self.had_files], salt=__name__, compress=True)

    @property
    def typed(self) -> list[tuple[str, str]]:
        """Labels and values of the fields that were filled in or changed."""
        data = QueryDict(mutable=True)
        for name, value in self.values:
            data.appendlist(name, value)
        untouched = fields_as_drawn(data)
        return [
            (_label(name), value)
            for name, value in self.values
            if value.strip() and not (_NOT_TYPED.fullmatch(name) or "__prefix__" in name or name in untouched)
        ]


def _label(name: str) -> str:
    """From "claims-3-quote" or "result-new-value". The name of a grid's cell is only ids."""
    words = [] if name[-1:].isdigit() else [part for part in name.split("-") if part != "new" and not part.isdigit()]
    return " ".join(words).replace("_", " ").capitalize() or "Cell"
