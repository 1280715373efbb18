"""Ligatures of fonts that do not say which letters they stand for, and come out as control characters.

The codes differ from font to font, so the letters around them decide, as in English.
"""

import re

_CODE = "[\1\3-\x08\x0b\x0c\x0e-\x1f\x80-\x9f]"
_UNNAMED = re.compile(rf"{_CODE}(?:(?<=[A-Za-z].)(?=[a-z])|(?<=[a-z]{{2}}.)|(?<=\b[oO].)|(?=[a-z]{{2}}|[ety]\b))")
_CONTEXTS = {  # "_" is the ligature. The first that fits is taken
    "ffi": r"[eu]_c(?:ie|ac|e)|di_cu|\bo_c|tra_c|\ba_[nx]|su_x",
    "ffl": r"shu_|\bo_(?:ine|oad)|ba_e",
    "ff": r"\b(?:in|un)?[ae]_(?:ec|or)|di_[eu]|[sb]u_er|\bo_(?:\b|er|set)|(?:trade|cut|pay)o_|st[au]_\b",
    "fl": r"_(?:ow|ex|oat|oor|ec|uen|uct|uid|ict|at|ag|ip|aw|ickr|y\b)",
    "ft": r"a_er(?:\b|w)(?<!ma_er)(?<!la_er)|\bo_en|\b(?:le|so|shi|dra|li)_(?:\b|ed|s\b|ing|[mw])|cra_",
    "tt": r"\ba_(?:e[nm]|rib|a[ci]|ract)|[bl]e_er|[sg]e_ing|[pml]a_er|bo_[ol]|li_le|wri_en|mi_[ei]|u_er|fi_[ei]",
    "Th": r"(?<![a-z])_(?:e|is|ese|ere|erefore|ey|en|us|eir|at|ose|ough|ird|ree|eor\w*)\b",
    "Qu": r"(?<![a-z])_(?:est|er[yi]|al|ant)",
    "fi": r"[a-z]_[a-z]{2}|[a-z]{2}_[a-z]|(?<![a-z])_(?:[nrlxgv][a-z]|el|sh|ct|b[er]|t\b|t[st]|d[eu])",
}
_FITS = {letters: re.compile(context) for letters, context in _CONTEXTS.items()}
_AROUND = 12


def with_ligatures(text: str) -> str:
    return _UNNAMED.sub(_letters, text)


def _letters(found: re.Match[str]) -> str:
    """Empty if none fits, as with the brackets of a formula."""
    before = re.split("[^A-Za-z]", found.string[max(found.start() - _AROUND, 0) : found.start()])[-1]
    after = re.split("[^a-z]", found.string[found.end() : found.end() + _AROUND])[0]
    word = f"{before.lower()}_{after}"
    return next((letters for letters, context in _FITS.items() if context.search(word)), "")
