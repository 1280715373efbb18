"""Authors' names, split by the conventions of printed lists."""

import re

from catalog.formats.record import Author

_PARTICLES = frozenset(
    {"van", "von", "der", "den", "de", "del", "della", "di", "da", "dos", "du", "la", "le", "ten", "ter"}
)
_SUFFIX = re.compile(r"(?:Jr|Sr)\.?|II|III|IV")
_INITIALS = re.compile(r"(?:[^\W\d_]\.[ -]?)+")
_BARE_INITIALS = re.compile("[A-Z]{1,2}")  # PubMed's "Quill AB"
_SYLLABLE = re.compile("[A-Z][AEIOU]|AN|OH|NG")  # as a family name in capitals has


def author(printed: str, given_first: bool = False) -> Author:
    """From "Ada Quill", "Quill, Ada" or "Quill A.".

    Only the format tells "Mei DU" from "Quill AE". `given_first` is for one that never lists names as PubMed does.
    """
    words = printed.split()
    is_two_words = len(words) == 2 and "," not in printed and "." not in words[1]
    if is_two_words and words[1].istitle() and (len(words[1]) > 1 or words[1] == "E"):  # most names; E is a family
        return Author(" ".join(words), words[1])
    parts = [part for part in (" ".join(part.split()) for part in printed.split(",")) if part]
    suffixes = [part for part in parts[1:] if _SUFFIX.fullmatch(part)]
    parts = [part for part in parts if part not in suffixes]
    if len(parts) == 2:
        return Author(" ".join([parts[1], parts[0], *suffixes]), parts[0])
    return Author(" ".join([", ".join(parts), *suffixes]), _family_name(" ".join(parts).split(), given_first))


def author_or_organisation(printed: str) -> Author:
    """As Claimbook writes them, and EndNote: a name that ends with a comma is all one."""
    return Author(printed[:-1], printed[:-1]) if printed.endswith(",") else author(printed)


def author_of_parts(given: str, family: str) -> Author:
    return Author(" ".join(f"{given} {family}".split()), " ".join((family or given).split()))


def authors(printed: str, given_first: bool = False) -> list[Author]:
    """From one line of names with semicolons, "and" or commas between them."""
    printed = re.sub(r"(?:[,;]? et al\.?|[,;]? and others)$", "", printed.strip())
    if printed.startswith(("['", '["')):  # a Python list, as pandas writes it into a cell
        names = [single or double for single, double in re.findall(r"'([^']*)'|\"([^\"]*)\"", printed)]
    elif re.search(r"[;|；、\n]", printed):
        *names, last = re.split(r"[;|；、\n]", printed)
        names += re.split(r"(?:^|\s)and\s", last)
    else:
        names = [name for group in re.split(r"\s(?:and|&)\s", printed) for name in _between_commas(group)]
    return [author(name, given_first) for name in names if name.strip(" ,-")]


def _between_commas(group: str) -> list[str]:
    """ "Quill, Ada" is one person, "Ada Quill, Bo Reed" two, and so is "Quill, A., Reed, B."."""
    parts: list[str] = []
    for part in filter(None, map(str.strip, group.split(","))):
        if parts and (_SUFFIX.fullmatch(part) or _INITIALS.fullmatch(part)):
            parts[-1] += f", {part}"
        else:
            parts.append(part)
    is_inverted = len(parts) == 2 and "," not in parts[1] and not all(map(_is_whole_name, parts))
    are_pairs = len(parts) > 2 and len(parts) % 2 == 0 and not any("," in part for part in parts)
    if are_pairs and not any(map(_is_whole_name, parts[0::2])):  # "Quill, Ada, Reed, Bo"
        return [f"{family}, {given}" for family, given in zip(parts[0::2], parts[1::2], strict=True)]
    return [group] if is_inverted else parts


def _is_whole_name(name: str) -> bool:
    return len([word for word in name.split() if word.lower() not in _PARTICLES]) > 1


def _family_name(words: list[str], given_first: bool) -> str:
    if len(words) > 1 and _SUFFIX.fullmatch(words[-1]):
        words = words[:-1]
    ends_in_capitals = len(words) > 1 and _BARE_INITIALS.fullmatch(words[-1]) and not words[0].isupper()
    if ends_in_capitals and not (given_first and _SYLLABLE.fullmatch(words[-1])):
        return " ".join(words[:-1])
    without_initials = [word for word in words if not _INITIALS.fullmatch(word)]
    if without_initials and _INITIALS.fullmatch(words[-1]):
        return " ".join(without_initials)
    first = len(words) - 1
    while first > 1 and words[first - 1].lower() in _PARTICLES:
        first -= 1
    return " ".join(words[first:])
