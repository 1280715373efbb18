"""Names as PubMed lists them, "Quill AB", and how they differ from a family name in capitals, "Mei LIU"."""

import re
from collections.abc import Sequence

_NAME = re.compile(r"(?P<family>[^,.]+) (?P<initials>[^\W\d_](?:-?[^\W\d_]){0,3})(?: (?:Jr|Sr|2nd|3rd|[4-9]th))?")
_SYLLABLES = re.compile(
    "[A-Z][AEIOUY]|AN|OH|NG|I{2,3}|IV"
    "|[A-Z][AEIOUYÀ-ÖØ-Ý][A-ZÀ-Ý]|[AEIOU][A-Z][AEIOUY]|(?:[CKPSTZ]H|[BDFGKPT][LR]|T[SZ]|NG|[HKMR][WY])[AEIOUY]"
    "|[AEIOU](?:NG|HN|RR|TT|SH|CK|RT|NN|LM)"
)


def family_before_initials(name: str, is_certain: bool) -> str:
    """Empty if the name is not of that kind. Unless `is_certain`, capitals that can be spoken are a family name."""
    found = _NAME.fullmatch(name)
    if not found or not found["initials"].isupper():
        return ""
    initials = found["initials"]
    may_be_family = initials == "E" or _SYLLABLES.fullmatch(initials) or (len(initials) > 3 and "-" not in initials)
    return found["family"] if is_certain or not may_be_family else ""


def all_end_in_initials(names: Sequence[str]) -> bool:
    """One that is beyond doubt speaks for the others, as does the full stop with which PubMed closes a list."""
    bare = [name.removesuffix(".") for name in names]
    if not bare or not all(family_before_initials(name, is_certain=True) for name in bare):
        return False
    return (
        names[-1].endswith(".")
        or any(family_before_initials(name, is_certain=False) for name in bare)
        or (len(bare) > 1 and any(name.endswith(" E") for name in bare))
    )
