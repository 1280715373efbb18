"""A LaTeX project as a manuscript."""

from collections.abc import Iterator
from itertools import groupby

from msgspec.structs import replace

from catalog.formats.manuscript.content import BadManuscript, Manuscript
from catalog.formats.manuscript.files import Files, shown
from catalog.formats.manuscript.latex.cells import table_of
from catalog.formats.manuscript.latex.expansion import DOCUMENT, Budget, Expansion
from catalog.formats.manuscript.latex.floats import Caption, Floats
from catalog.formats.manuscript.latex.header import header_of
from catalog.formats.manuscript.latex.main_file import main_expansion
from catalog.formats.manuscript.latex.nodes import Node, groups_in, tree_of
from catalog.formats.manuscript.latex.references import References
from catalog.formats.manuscript.latex.text import Printer
from catalog.formats.manuscript.limits import MAX_CITED, MAX_TABLES
from catalog.pdf.layout import Layout, PageText, Table

_MOST_NOTICES = 30
_LONGEST_CAPTION = 3000


def read_latex(files: Files, main: str = "") -> Manuscript:
    """Without a name, it looks for the main file."""
    if main:
        _check_is_latex(main, files.text(main))
    expansion = Expansion(files, main, Budget()) if main else main_expansion(files)
    nodes = tree_of(expansion.tokens)
    body = next((group.nodes for group in groups_in(nodes) if group.name == "document"), nodes)
    references = References(expansion, nodes)
    floats = Floats(body)
    printer = Printer(references.cite, floats.numbers)
    header = header_of(nodes, printer)
    lines = [header.title, *printer.lines(body)]
    tables = list(_tables(floats, printer, expansion))
    lines += printer.footnotes
    for table, _ in tables:  # a PDF's text holds its tables too, and what their rows cite counts as cited there
        lines.append(f"Table {table.number}: {table.caption}")
        lines += (" ".join(cell.text for cell in row) for _, row in groupby(table.cells, lambda cell: cell.row))
    cited = references.cited()

    notices = list(expansion.notices)
    if len(notices) > _MOST_NOTICES:
        notices[_MOST_NOTICES:] = [f"{len(notices) - _MOST_NOTICES:,} more files or macros were left out."]
    if DOCUMENT not in expansion.tokens:
        notices.append(f"{shown(expansion.main)} has no \\begin{{document}}, so it may be only a part of a manuscript.")
    if len(floats.tabulars) > MAX_TABLES:
        notices.append(f"Only the first {MAX_TABLES} tables were read.")
    return Manuscript(
        Layout(
            pages=(PageText(1, 0, 0, "\n".join(filter(None, lines))),),
            header=header,
            tables=tuple(table for table, _ in tables),
            references=tuple(each.entry for each in cited.values()),
        ),
        keys=tuple(cited),
        table_places=tuple(place for _, place in tables),
        preprints=frozenset(at for at, each in enumerate(cited.values()) if each.is_preprint),
        notices=(*notices, *references.notices()),
        bare_keys=tuple(
            (key, str(at)) for key, at in references.numbers.items() if key not in cited and at <= MAX_CITED
        ),
    )


def _check_is_latex(name: str, text: str) -> None:
    if name.lower().endswith((".bib", ".bbl")):
        raise BadManuscript(f"{shown(name)} is only a bibliography. Choose the main .tex file too.")
    if "\0" in text or not any(each in text for each in ("\\begin", "\\input", "\\include", "\\cite", "\\section")):
        raise BadManuscript(f"{shown(name)} is neither LaTeX, nor a PDF, nor a zip.")


def _tables(floats: Floats, printer: Printer, expansion: Expansion) -> Iterator[tuple[Table, str]]:
    """Each with its place. The parts of a table are tables of one number, each with its own caption in front."""
    sections = printer.first_mentions.copy()
    printed: dict[int, str] = {}

    def line(nodes: list[Node]) -> str:
        if id(nodes) not in printed:  # many tabulars may share it
            printed[id(nodes)] = printer.line(nodes)[:_LONGEST_CAPTION]
        return printed[id(nodes)]

    untitled = Caption([])
    for tabular in floats.tabulars[:MAX_TABLES]:
        caption = tabular.caption or untitled
        part = line((tabular.part or untitled).nodes).rstrip(".")
        words = " ".join(filter(None, (part and f"{part}.", line(caption.nodes), line(caption.notes))))
        before = len(printer.footnotes)
        table = table_of(tabular.group, printer, expansion.macros.hidden_columns)
        footnotes = (f"{number}: {text}" for number, text in enumerate(printer.footnotes[before:], before + 1))
        words = " ".join([words, *footnotes]).strip()
        if any(cell.column for cell in table.cells):
            section = sections.get(caption.number) or line(tabular.heading)
            yield replace(table, number=caption.number, caption=words, section=section), tabular.group.place
