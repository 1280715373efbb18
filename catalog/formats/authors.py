"""Authors' names, split by the conventions of printed lists."""

import re
from collections.abc import Sequence

from catalog.formats.et_al import ET_AL, CutList, split_others
from catalog.formats.group_authors import is_group, is_group_word
from catalog.formats.initials import all_end_in_initials, family_before_initials
from catalog.formats.record import Author

_PARTICLES = frozenset(
    {"van", "von", "der", "den", "de", "del", "della", "di", "da", "dos", "du", "la", "le", "ten", "ter"}
)
_SUFFIX = re.compile(r"(?:Jr|Sr)\.?|II|III|IV")
_INITIALS = re.compile(r"(?:[^\W\d_]\.[ -]?)+")
_LAST_INITIAL = re.compile(r"[A-Z]\.?")
_BARE_INITIALS = re.compile("[A-Z]{1,2}")  # PubMed's "Quill AB"
_SYLLABLE = re.compile("[A-Z][AEIOU]|AN|OH|NG")  # as a family name in capitals has
_HOMONYM_NUMBER = re.compile(r"(?<![^ ,])0\d{3}(?![^ ,;\n])")  # DBLP's "Mira Quill 0002"
_SEPARATOR = re.compile(r"[;|；、\n]")
_AND = re.compile(r"((?:^|\s)(?:and|AND|&)(?:\s|$))")
_PREPOSITION = re.compile(r" (?:of|for|on) ")
_LETTER = re.compile(r"[^\W_]")


def author(printed: str, given_first: bool = False, initials_last: bool = False) -> Author:
    """From "Ada Quill", "Quill, Ada", "Quill A." or "Lantern Team".

    Only the format tells "Mei DU" from "Quill AE". `given_first` is for one that never lists names as PubMed does,
    and `initials_last` for one that always does.
    """
    words = printed.split()
    is_two_words = len(words) == 2 and "," not in printed and "." not in words[1]
    if is_two_words and words[1].istitle() and len(words[1]) > 1 and not is_group(printed):  # most names
        return Author(" ".join(words), words[1])
    printed, is_cut = split_others(" ".join(without_homonym_numbers(printed).split()))
    found = _group(printed) or _person(printed, given_first, initials_last)
    return Author(f"{found.name} {ET_AL}".strip(), found.family or ET_AL) if is_cut else found


def _group(printed: str) -> Author | None:
    if not is_group(printed.replace(",", " ")):
        return None
    first, _, rest = (part.strip() for part in printed.strip(" ,").partition(","))
    if rest and is_group_word(first):  # "Team, Lantern", as Google Scholar has it
        name = f"{rest} {first}"
    elif rest and not is_group(first) and not is_group_word(rest.split()[-1]):
        return None  # a person with an affiliation
    else:
        name = printed.strip(" ,")
    name = name if name.endswith(("Inc.", "Ltd.", "Co.")) else name.removesuffix(".")
    return Author(name, name)


def _person(printed: str, given_first: bool, initials_last: bool) -> Author:
    bare = printed.removesuffix(".")
    if family := family_before_initials(bare, initials_last or (bare != printed and not given_first)):
        return Author(printed if bare[-2] == " " or bare.endswith(("Jr", "Sr")) else bare, family)
    if printed.endswith(" E") and printed.count(" ") == 1 and "," not in printed:  # E is a family
        return Author(printed, "E")
    parts = [part for part in (" ".join(part.split()) for part in printed.split(",")) if part]
    suffixes = [part for part in parts[1:] if _SUFFIX.fullmatch(part)]
    parts = [part for part in parts if part not in suffixes]
    if parts[1:] == ["null"]:  # as RefWorks writes a name without a given part
        return Author(parts[0], parts[0])
    if len(parts) == 3 and _LAST_INITIAL.fullmatch(parts[2]):  # Web of Science's "Quill, A., V"
        parts = [parts[0], f"{parts[1]} {parts[2]}"]
    if len(parts) == 2:
        return Author(" ".join([parts[1], parts[0], *suffixes]), parts[0])
    return Author(" ".join([", ".join(parts), *suffixes]), _family_name(" ".join(parts).split(), given_first))


def author_or_organisation(printed: str) -> Author:
    """As Claimbook writes them, and EndNote: a name that ends with a comma is all one."""
    return Author(printed[:-1], printed[:-1]) if printed.endswith(",") else author(printed)


def author_of_parts(given: str, family: str) -> Author:
    name = " ".join(f"{given} {family}".split())
    if _HOMONYM_NUMBER.fullmatch(family.strip()):
        return author(given, given_first=True)
    if is_group_word(family.strip()) or given.strip() == "Team":
        return Author(name, name)
    family = " ".join(without_homonym_numbers(family or given).split())
    return Author(" ".join(without_homonym_numbers(name).split()), family)


def authors(printed: str, given_first: bool = False, initials_last: bool = False) -> list[Author]:
    """From one line of names with semicolons, "and" or commas between them. Before "et al." it is a CutList."""
    printed, is_cut = split_others(without_homonym_numbers(printed).strip())
    if printed.startswith(("['", '["')):  # a Python list, as pandas writes it into a cell
        names = [single or double for single, double in re.findall(r"'([^']*)'|\"([^\"]*)\"", printed)]
    elif _SEPARATOR.search(printed):
        names = _between_separators(printed)
    else:
        names = [name for group in _between_ands(printed, is_last=True) for name in _between_commas(group)]
    names = [name.strip() for name in names if _LETTER.search(name)]
    initials_last = initials_last or (not given_first and end_in_initials(names))
    found = [author(name, given_first, initials_last) for name in names]
    return CutList(found) if is_cut else found


def end_in_initials(names: Sequence[str]) -> bool:
    """Whether the people among them are listed as PubMed does."""
    if not names or not (names[0][-1:].isupper() or names[0].endswith((".", "Jr", "rd")) or is_group(names[0])):
        return False
    return all_end_in_initials([name for name in names if not is_group(name)])


def without_homonym_numbers(printed: str) -> str:
    return _HOMONYM_NUMBER.sub("", printed) if "0" in printed else printed


def _between_separators(printed: str) -> list[str]:
    pieces = [piece.strip() for piece in _SEPARATOR.split(printed) if piece.strip()]
    if not pieces:
        return []
    if "," not in printed and "&" not in printed and {"and", "AND"}.isdisjoint(" ".join(pieces).split()):
        return pieces  # as in most lists
    is_pubmed = end_in_initials(_comma_parts(pieces[0]))
    groups = [
        group
        for at, piece in enumerate(pieces, 1)
        for group in ([piece] if is_pubmed and is_group(piece) else _between_ands(piece, at == len(pieces)))
    ]
    # "García Soto, Ana María" is one person, unless the list has others with their given names first.
    has_given_first = any("," not in group.strip(" ,") and _is_whole_name(group) for group in groups)
    return [name for group in groups for name in _one_or_several(group, has_given_first)]


def _one_or_several(group: str, has_given_first: bool) -> list[str]:
    parts = _comma_parts(group)
    if len(parts) < 2 or end_in_initials(parts):
        return parts
    if is_group(group):
        return [group]
    names = _between_commas(group)
    has_initials = len(names) > 1 and all("," in name for name in names)
    are_whole = all(map(_is_whole_name, parts)) and (has_given_first or len(parts) > 2)
    return names if has_initials or (are_whole and not _INITIALS.fullmatch(parts[1].split()[-1])) else [group]


def _comma_parts(group: str) -> list[str]:
    return list(filter(None, map(str.strip, group.split(","))))


def _between_ands(piece: str, is_last: bool) -> list[str]:
    """An "and" may belong to a name, as in "Food and Drug Administration"."""
    first, *rest = _AND.split(piece)
    groups, before = [[first]], first
    for conjunction, after in zip(rest[0::2], rest[1::2], strict=True):
        is_firm = not (_is_whole_name(before) or _is_whole_name(after) or "," in before + after)  # "Moss & Sons"
        if before.strip() and after.strip() and (_is_one_group(before, after) or (is_firm and not is_last)):
            groups[-1] += [conjunction, after]
        else:
            groups.append([after])
        before = after
    return [joined for group in groups if (joined := "".join(group)).strip()]


def _is_one_group(before: str, after: str) -> bool:
    if "," in before or "," in after:
        return False
    if is_group(before):
        return bool(_PREPOSITION.search(before)) and not is_group_word(before.split()[-1]) and not is_group(after)
    words = before.split()
    is_person = 1 < len(words) < 5 and not any(word.isdigit() for word in words) and words[0] != "The"
    is_brand = len(words) == 1 and not words[0].istitle()  # "DeepSeek-AI"
    return is_group(after) and not is_person and not is_brand


def _between_commas(group: str) -> list[str]:
    """ "Quill, Ada" is one person, "Ada Quill, Bo Reed" two, and so is "Quill, A., Reed, B."."""
    parts: list[str] = []
    for part in filter(None, map(str.strip, group.split(","))):
        if parts and (_SUFFIX.fullmatch(part) or _INITIALS.fullmatch(part)):
            parts[-1] += f", {part}"
        else:
            parts.append(part)
    if end_in_initials(parts) or any(is_group(part) and _is_whole_name(part) for part in parts):
        return parts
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
