"""Authors' names, split by the conventions of printed lists."""

import re

from catalog.formats.record import Author

_PARTICLES = frozenset(
    {"van", "von", "der", "den", "de", "del", "della", "di", "da", "dos", "du", "la", "le", "ten", "ter"}
)
_SUFFIX = re.compile(r"(?:Jr|Sr)\.?|II|III|IV")
_INITIALS = re.compile(r"(?:[^\W\d_]\.[ -]?)+")


def author(printed: str) -> Author:
    """From "Ada Quill", "Quill, Ada" or "Quill A."."""
    parts = [part for part in (" ".join(part.split()) for part in printed.split(",")) if part]
    suffixes = [part for part in parts[1:] if _SUFFIX.fullmatch(part)]
    parts = [part for part in parts if part not in suffixes]
    if len(parts) == 2:
        return Author(" ".join([parts[1], parts[0], *suffixes]), parts[0])
    return Author(" ".join([", ".join(parts), *suffixes]), _family_name(" ".join(parts).split()))


def author_of_parts(given: str, family: str) -> Author:
    return Author(" ".join(f"{given} {family}".split()), " ".join((family or given).split()))


def authors(printed: str) -> list[Author]:
    """From one line of names with semicolons, "and" or commas between them."""
    printed = re.sub(r",?\s+(?:et al\.?|and others)\s*$", "", printed.strip())
    if re.search(r"[;|\n]", printed):
        names = [re.sub(r"^\s*and\s+", "", name) for name in re.split(r"[;|\n]", printed)]
    else:
        names = [name for group in re.split(r",?\s+(?:and|&)\s+", printed) for name in _between_commas(group)]
    return [author(name) for name in names if name.strip(" ,")]


def _between_commas(group: str) -> list[str]:
    """ "Quill, Ada" is one person, "Ada Quill, Bo Reed" two, and so is "Quill, A., Reed, B."."""
    parts: list[str] = []
    for part in filter(None, map(str.strip, group.split(","))):
        if parts and (_SUFFIX.fullmatch(part) or _INITIALS.fullmatch(part)):
            parts[-1] += f", {part}"
        else:
            parts.append(part)
    is_inverted = len(parts) == 2 and "," not in parts[1] and not all(map(_is_whole_name, parts))
    return [group] if is_inverted else parts


def _is_whole_name(name: str) -> bool:
    return len([word for word in name.split() if word.lower() not in _PARTICLES]) > 1


def _family_name(words: list[str]) -> str:
    if len(words) > 1 and _SUFFIX.fullmatch(words[-1]):
        words = words[:-1]
    without_initials = [word for word in words if not _INITIALS.fullmatch(word)]
    if without_initials and _INITIALS.fullmatch(words[-1]):
        return " ".join(without_initials)
    first = len(words) - 1
    while first > 1 and words[first - 1].lower() in _PARTICLES:
        first -= 1
    return " ".join(words[first:])
