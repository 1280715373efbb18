"""Looking up well-known methods and models, by any spelling."""

import re
from collections import defaultdict
from collections.abc import Iterable

from catalog.extraction.vocabulary import KnownMethod
from catalog.text.names import slug_key

_UNMODIFIED = re.compile(
    r"(?:(?:the|vanilla|standard|na[iï]ve|plain|original|conventional|traditional|regular|classic(?:al)?)[ -])+(?=\S)",
    re.IGNORECASE,
)
_SIZE = re.compile(r"[ -]\d+(?:\.\d+)?[Bb]\b")
_FAMILY = re.compile(r"[^\W\d_]+(?=[ -]?[vV]?\d)")
_WORD = re.compile(r"[^\s/()-]+")


class ListedMethods:
    def __init__(self, methods: Iterable[KnownMethod]) -> None:
        # A later line, such as the user's, replaces one with the same name and long name.
        listed = {(slug_key(each.name), slug_key(each.long_name)): each for each in methods}.values()
        self._by_name: dict[str, list[KnownMethod]] = defaultdict(list)
        for each in listed:
            self._by_name[slug_key(each.name)].append(each)
        self._names = {slug_key(spelling): each.name for each in listed for spelling in other_names(each)}
        self._names |= {key: namesakes[0].name for key, namesakes in self._by_name.items()}
        self._names.pop("", None)
        self._families = {slug_key(m[0]) for each in listed if each.is_model and (m := _FAMILY.match(each.name))}

    def called(self, name: str) -> list[KnownMethod]:
        """Those with this short name. SAM is two."""
        return self._by_name.get(slug_key(name), [])

    def entry_for(self, name: str, qualifier: str) -> KnownMethod | None:
        """Of a row. Where two are listed under one name, each has its long name as the qualifier."""
        listed = self.called(name)
        if len(listed) == 1:
            return None if qualifier else listed[0]
        return next((each for each in listed if slug_key(each.long_name) == slug_key(qualifier)), None)

    def knows(self, spelling: str) -> bool:
        return bool(self._name_for(spelling))

    def _name_for(self, spelling: str) -> str | None:
        """Also of a plural: "GPs" is GP, though "GPS" is not."""
        singular = self._names.get(slug_key(spelling[:-1])) if spelling.endswith("s") else None
        is_plural = singular and (spelling[:-1] == singular or " " in spelling)
        return self._names.get(slug_key(spelling)) or (singular if is_plural else None)

    def usual_name(self, spelling: str) -> str:
        """The list's name for it, if any: "vanilla GRPO" is GRPO, and "supervised fine-tuning" is SFT."""
        if not self.knows(spelling) and (prefix := _UNMODIFIED.match(spelling)):
            rest = spelling[prefix.end() :]
            # In "Standard Deviation Pruning" the word is part of a name.
            if self.knows(rest) or (prefix[0].islower() and not rest.islower()):
                spelling = rest
        return self._name_for(spelling) or spelling

    def is_model(self, name: str) -> bool:
        """Also a size or version that the list lacks, such as "Qwen3-0.6B"."""
        if listed := self.called(name):
            return all(each.is_model for each in listed)
        family = _FAMILY.match(name)
        return bool(_SIZE.search(name) or (family and slug_key(family[0]) in self._families))

    def covers(self, name: str) -> bool:
        """It is listed, or is a size of a listed model."""
        return self.knows(name) or bool(_SIZE.search(name) and self.is_model(self.base_of(name) or ""))

    def base_of(self, name: str) -> str | None:
        """The listed name that stands within this one, as DPO does in "iterative DPO"."""
        if self.called(name):
            return None
        words = list(_WORD.finditer(name))
        parts = (name[first.start() : last.end()] for at, first in enumerate(words) for last in words[at:])
        for part in sorted(parts, key=len, reverse=True):
            # An acronym counts only in its own capitals: "Star Attention" is no variant of STaR.
            if (base := self._names.get(slug_key(part))) and (part == base or not part.isalpha()):
                return base
        return None


def other_names(method: KnownMethod) -> list[str]:
    return list(filter(None, (method.long_name, *method.aliases)))
