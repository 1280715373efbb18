"""What changed between two wordings of a text."""

import re
from difflib import SequenceMatcher
from typing import Literal

_MAX_WORDS_COMPARED_EXACTLY = 1000

Segment = tuple[Literal["same", "removed", "added"], str]


def difference(before: str, after: str) -> list[Segment]:
    """Word by word."""
    old, new = re.findall(r"\S+\s*", f"{before} "), re.findall(r"\S+\s*", f"{after} ")
    segments: list[Segment] = []
    matcher = SequenceMatcher(None, old, new, autojunk=len(new) > _MAX_WORDS_COMPARED_EXACTLY)
    for kind, start, end, new_start, new_end in matcher.get_opcodes():
        if kind == "equal":
            segments.append(("same", "".join(old[start:end])))
        else:
            segments += [("removed", "".join(old[start:end])), ("added", "".join(new[new_start:new_end]))]
    return [segment for segment in segments if segment[1].strip()]
