"""Citations in a label or a sentence, and the references that they lead to."""

import re
from collections import defaultdict
from collections.abc import Sequence

from catalog.pdf.layout import ReferenceEntry
from catalog.text.names import name_key

_FAMILY = r"(?:(?:van|von|de|der|den|da|di|del|dos|le) ){0,2}[A-ZÀ-ÞĀ-Ž][^\s,;()\[\]\d]{1,30}"
_YEAR = r"(?:19|20)\d\d[a-z]?"
_OTHERS = rf" ?(?i:et\.? ?al)\.?| (?:and|&) {_FAMILY}|, {_FAMILY},? (?:and|&) {_FAMILY}"
_LABEL = r"\d{1,3}|[A-Z][A-Za-z]{1,5}\+?\d\d[a-z]?"
_NUMBERED = rf"\[ ?(?P<label>{_LABEL})(?: ?[,;–-] ?(?:{_LABEL})){{0,9}} ?\]"
_BRACKETED = (
    rf"[(\[] ?(?P<family>{_FAMILY})(?:(?:{_OTHERS}),? ?|, ?| )\(?(?P<year>{_YEAR})\)?(?:[,;][^()\[\]]{{0,120}})? ?[)\]]"
)
# These stand after a name, and are no part of the sentence.
ASIDE = re.compile(f"{_NUMBERED}|{_BRACKETED}")
_MAY_CITE = re.compile(r"\[|\d{4}|et\.? al", re.IGNORECASE)
_NARRATIVE = re.compile(
    rf"(?<![\w-])(?P<family>{_FAMILY})(?:(?:{_OTHERS}),? ?[(\[]?|,? ?[(\[]|, )(?P<year>{_YEAR})(?:(?<=\d)"
    rf"|(?<=\d[a-z]))[)\]]?|(?<![\w-])(?P<alone>{_FAMILY}) et\.? al\b\.?"
)


class Citations:
    def __init__(self, references: Sequence[ReferenceEntry]) -> None:
        self._by_label = {name_key(entry.label): at for at, entry in enumerate(references) if entry.label}
        self._by_author: dict[str, list[tuple[int, ReferenceEntry]]] = defaultdict(list)
        for at, entry in enumerate(references):
            if entry.families:
                self._by_author[_family_key(entry.families[0])].append((at, entry))

    def split(self, label: str) -> tuple[str, bool, int | None]:
        """The label without its citation, whether it has one, and the reference if that is sure.

        Authors stay where they are all that names the system.
        """
        if not _MAY_CITE.search(label):
            return label, False, None
        aside = ASIDE.search(label)
        rest = " ".join(ASIDE.sub(" ", label).split()) if aside else label
        narrative = _NARRATIVE.search(rest)
        if aside:
            is_name = not rest or (aside.start() == 0 and rest[0] in "(+")
            return (
                f"{aside[0].removeprefix('(').removesuffix(')')} {rest}".strip() if is_name else rest,
                True,
                self.reference(aside),
            )
        if not narrative:
            return label, False, None
        before, after = label[: narrative.start()], label[narrative.end() :]
        if before.rstrip().endswith(("(", "[")) and before.strip("([ "):
            rest = f"{before.rstrip('([ ')} {after.lstrip(')] ')}".strip()
        elif before.strip() and not before.rstrip().endswith(("+", "and", "&", "of", "by", "from", "in")):
            rest = f"{before.rstrip(' ,:-–')} {after.strip()}".strip()
        return rest, True, self.reference(narrative)

    def all_in(self, text: str) -> list[tuple[int, int, list[int]]]:
        """The start and end of each citation, in their order, and those of its references that are sure."""
        found = []
        for aside in ASIDE.finditer(text):
            if aside["label"]:
                references = [self._by_label.get(name_key(label)) for label in re.findall(_LABEL, aside[0])]
            else:
                references = [self.reference(each) for each in (aside, *_NARRATIVE.finditer(aside[0]))]
            found.append((aside.start(), aside.end(), references))
        rest = ASIDE.sub(lambda aside: " " * len(aside[0]), text)
        found += [(each.start(), each.end(), [self.reference(each)]) for each in _NARRATIVE.finditer(rest)]
        return sorted((start, end, [*dict.fromkeys(n for n in each if n is not None)]) for start, end, each in found)

    def reference(self, citation: re.Match[str]) -> int | None:
        parts = citation.groupdict()
        if parts.get("label"):
            return self._by_label.get(name_key(parts["label"]))
        year = parts["year"] or ""
        fitting = [
            each
            for each in self._by_author.get(_family_key(parts["family"] or parts["alone"]), [])
            if each[1].year.startswith(year)
        ]
        if len(fitting) > 1:
            cited = name_key(citation[0])
            if "etal" in cited:
                fitting = [each for each in fitting if len(each[1].families) > 2]
            else:
                fitting = [each for each in fitting if all(_family_key(name) in cited for name in each[1].families)]
        return fitting[0][0] if len(fitting) == 1 else None


def _family_key(family: str) -> str:
    return name_key(family.rsplit(" ", 1)[-1])
