"""Lists of authors that are cut short with "et al." or "and others"."""

import re
from collections.abc import Sequence

from catalog.formats.record import Author

ET_AL = "et al."
_OTHERS = re.compile(
    r"(?:(?:^|[\s,;])[\[(]?(?:et\.? ?al(?:ii|ia)?\.?|(?:and|&) (?:\d+ )?(?:others|more)|\d+ (?:additional|more|other) "
    r"authors?(?: not shown)?)[\])]?\.?|(?:^|[,;\n] ?)(?:[Oo]thers\.?|等)"
    r"|…|\.\.\.|\b(?:Et [Aa]l|ET AL)\.?)$"
)
_LONGEST_OTHERS = 50
# How each of these ends, which is far quicker to test.
_ENDINGS = ("al", "Al", "AL", "alii", "alia", "thers", "more", "author", "authors", "shown", "等", "…")


class CutList(list[Author]):
    """The authors before an "et al.". Cleaning marks the record that has it as its `authors`."""


def split_others(printed: str) -> tuple[str, bool]:
    """Without a closing "et al." or the like, and whether there was one."""
    if not printed.rstrip(".])\n").endswith(_ENDINGS) and "..." not in printed:
        return printed, False
    found = _OTHERS.search(printed, max(len(printed) - _LONGEST_OTHERS, 0))
    if not found:
        return printed, False
    return printed[: found.start()].rstrip(" ,;&\n").removesuffix(" and"), True


def without_others(listed: list[Author]) -> tuple[list[Author], bool]:
    """The same for a list, of which it may be an entry or the end of the last name."""
    if not listed:
        return listed, False
    name, is_cut = split_others(listed[-1].name)
    if not is_cut and listed[-1].name != "al. et":  # as a reference manager inverts it
        return listed, False
    family = listed[-1].family
    last = [Author(name, family if family in name else name.split()[-1])] if name and is_cut else []
    return listed[:-1] + last, True


def as_cited(names: Sequence[str], has_more: bool = False) -> str:
    """As running text cites them: "Quill", "Quill and Roe" or "Quill et al."."""
    return f"{names[0]} {ET_AL}" if names and (len(names) > 2 or has_more) else " and ".join(names)
