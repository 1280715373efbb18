"""Telling a table whose cells hold RIS, BibTeX, JSON, XML or TOML from a file in one of those formats."""

import re
from collections.abc import Iterable, Sequence

# With the character before it, which is several times faster to search for than to look back at.
_QUOTED_CELL = re.compile(r'[,;\t|\n] *+"(?:[^"]++|"")*+(?:(") *(?![^,;\t|\n])|\Z)')
_OTHER_FORMAT = re.compile(
    r"\s*(?:TY\s{1,3}[-–]|[A-Z][A-Z0-9]  -|@\s*[a-zA-Z]+\s*[{(]"  # RIS and BibTeX
    r"|%[0-9A-Z] |PMID ?- |(?:OWN |F?AU +)- |PT [A-Z]\s*$|(?:AU|AF|A1|RT|T1) \w"  # the other tagged formats
    r'|\{\s*(?:["}]|$)|\[\s*(?:[{\["\]]|null\b|$)|<[a-zA-Z?!])'  # JSON, TOML and XML
)
_SHARE_OF_ROWS = 0.6


def row_lines(text: str, may_end_in_cell: bool = False) -> list[str]:
    """Those that are not empty. A line end inside a quoted cell becomes a space."""

    def on_one_line(cell: re.Match[str]) -> str:
        return cell[0][0] + cell[0][1:].replace("\n", " ") if cell[1] or may_end_in_cell else cell[0]

    joined = _QUOTED_CELL.sub(on_one_line, f"\n{text}")
    return [line for line in joined.split("\n") if line.strip()]


def begins_other_format(line: str) -> bool:
    return bool(_OTHER_FORMAT.match(line))


def is_cut(cell: str) -> bool:
    """As when JSON or BibTeX is split at its own commas."""
    return cell.count("{") != cell.count("}") or cell.count("[") != cell.count("]") or cell.count('"') % 2 == 1


def stands_outside_cells(line: str, cells: Sequence[str]) -> bool:
    """Whether it is a line of another format, and not a row whose first cell holds one."""
    filled = [cell for cell in cells if cell.strip()]
    return begins_other_format(line) and (len(filled) < 2 or is_cut(filled[0]))


def are_mostly_rows(lines: Sequence[str], rows: Iterable[Sequence[str]], width: int) -> bool:
    """The first line, and most of the others."""
    is_row = (
        len(cells) == width and sum(map(bool, cells)) > 1 and not begins_other_format(line)
        for line, cells in zip(lines, rows, strict=True)
    )
    return next(is_row, False) and 1 + sum(is_row) >= _SHARE_OF_ROWS * len(lines)
