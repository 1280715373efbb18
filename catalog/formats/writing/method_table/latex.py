"""One booktabs table, with notes below it, which shrinks if it would not fit the page."""

from collections.abc import Iterator

from catalog.formats.writing.latex_text import STAND_INS, escaped
from catalog.formats.writing.method_table.content import (
    NOTHING,
    REPORTED,
    CitationKeys,
    Entry,
    MethodRow,
    MethodTable,
)

_HEAD = (
    "% A table from Claimbook, for \\input. It needs \\usepackage{booktabs,graphicx} and \\usepackage[T1]{fontenc},\n"
    "% and the BibTeX export of the same table. /claims/ID/ in the catalog shows the source of a row's claim.\n"
    "\\providecommand{\\resizebox}[3]{#3}\n"
)
_COLUMNS_IN_HALF_A_PAGE = 3
_WRAPPED_FROM = 28  # characters


def write(table: MethodTable, keys: CitationKeys) -> Iterator[str]:
    letters = table.note_letters
    environment = "table*" if len(table.headers) > _COLUMNS_IN_HALF_A_PAGE else "table"
    below = [
        " ".join(map(_legend, table.legend)),
        " ".join(f"\\textsuperscript{{{letter}}}{escaped(note)}." for note, letter in letters.items()),
    ]
    lines = [
        f"\\begin{{{environment}}}[tp]",
        r"\centering\small\setlength{\tabcolsep}{4pt}",
        f"\\caption{{{escaped(table.caption)}}}\\smallskip",
        r"\resizebox{!}{\ifdim\height>.88\textheight .88\textheight\else\height\fi}{%",
        r"\begin{minipage}[b]{\linewidth}\centering",
        r"\resizebox{\ifdim\width>\linewidth\linewidth\else\width\fi}{!}{%",
        f"\\begin{{tabular}}{{@{{}}l{''.join(_alignment(table, at) for at in range(len(table.headers)))}@{{}}}}",
        r"\toprule",
        *_head(table),
        *_body(table, keys, letters),
        r"\bottomrule",
        r"\end{tabular}}",
        *(f"\\par\\smallskip{{\\scriptsize\\raggedright {words}\\par}}" for words in below if words),
        r"\end{minipage}}",
        f"\\end{{{environment}}}",
    ]
    text = "\n".join(lines)
    stand_ins = [line for command, line in STAND_INS.items() if command in text]
    yield _HEAD + "\n".join([*stand_ins, text, ""])


def _legend(meaning: str) -> str:
    return escaped(meaning).replace(" ", "~", 1)


def _alignment(table: MethodTable, at: int) -> str:
    if not table.headers[at].is_text:
        return "c"
    is_long = any(len(entry.text) > _WRAPPED_FROM for row in table.rows for entry in row.cells[at])
    return "p{4.2cm}" if is_long else "l"


def _head(table: MethodTable) -> Iterator[str]:
    if any(header.measure for header in table.headers):
        names, rules, start = [""], "", 2
        for name, headers in table.spans:
            end = start + len(headers) - 1
            names.append(f"\\multicolumn{{{len(headers)}}}{{c}}{{{escaped(name)}}}" if headers[0].measure else "")
            rules += f"\\cmidrule(lr){{{start}-{end}}}" * bool(headers[0].measure)
            start = end + 1
        yield f"{_line(names)} {rules}"
    yield _line(["Method", *(escaped(header.measure or header.name) for header in table.headers)])


def _body(table: MethodTable, keys: CitationKeys, letters: dict[str, str]) -> Iterator[str]:
    for is_reported, rows in table.blocks:
        yield r"\midrule"
        if is_reported:
            yield _line([f"\\multicolumn{{{len(table.headers) + 1}}}{{@{{}}l}}{{\\emph{{{REPORTED}}}}}"])
        for row in rows:
            cells = [_name(row, keys), *(_cell(cell, letters) for cell in row.cells)]
            yield _line(cells) + (row.sources and f" % {row.sources}")


def _line(cells: list[str]) -> str:
    return " & ".join(cells) + r" \\"


def _name(row: MethodRow, keys: CitationKeys) -> str:
    # After a rule or the end of a row, these would be read as its option.
    name = "{}" * row.name.startswith(("[", "*", "(")) + escaped(row.name)
    return f"{name}~\\cite{{{keys[row.paper]}}}" + (f" ({escaped(row.setting)})" if row.setting else "")


def _cell(entries: list[Entry], letters: dict[str, str]) -> str:
    parts = [_entry(entry, letters) for entry in entries]
    if len(parts) < 2:
        return parts[0] if parts else escaped(NOTHING)
    return r"\begin{tabular}[t]{@{}c@{}}" + r"\\{}".join(parts) + r"\end{tabular}"


def _entry(entry: Entry, letters: dict[str, str]) -> str:
    text = f"\\textbf{{{escaped(entry.printed)}}}" if entry.is_best else escaped(entry.printed)
    marks = escaped(entry.marks) + letters.get(entry.note, "")
    return f"{text}\\textsuperscript{{{marks}}}" if marks else text
