"""What changed between two wordings of a text."""

import re
from difflib import SequenceMatcher
from typing import Literal

_MAX_WORDS_COMPARED_EXACTLY = 1000

Stretch = tuple[Literal["same", "removed", "added"], str]


def difference(before: str, after: str) -> list[Stretch]:
    """Word by word."""
    old, new = re.findall(r"\S+\s*", f"{before} "), re.findall(r"\S+\s*", f"{after} ")
    stretches: list[Stretch] = []
    matcher = SequenceMatcher(None, old, new, autojunk=len(new) > _MAX_WORDS_COMPARED_EXACTLY)
    for kind, start, end, new_start, new_end in matcher.get_opcodes():
        if kind == "equal":
            stretches.append(("same", "".join(old[start:end])))
        else:
            stretches += [("removed", "".join(old[start:end])), ("added", "".join(new[new_start:new_end]))]
    return [stretch for stretch in stretches if stretch[1].strip()]
