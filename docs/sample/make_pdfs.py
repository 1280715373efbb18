"""Writes the PDFs of library/ from its library.bib and from papers.toml. Needs reportlab, of requirements-dev.txt."""

import tomllib
from pathlib import Path
from typing import Any

import bibtexparser
from bibtexparser.model import Entry
from reportlab.lib.enums import TA_CENTER, TA_JUSTIFY
from reportlab.lib.styles import ParagraphStyle
from reportlab.platypus import Flowable, PageBreak, Paragraph, SimpleDocTemplate, Table

HERE = Path(__file__).parent
BODY = ParagraphStyle("body", fontName="Times-Roman", fontSize=10, leading=12.5, spaceAfter=8, alignment=TA_JUSTIFY)
CENTRED = ParagraphStyle("centred", BODY, alignment=TA_CENTER)
ABSTRACT = ParagraphStyle("abstract", BODY, leftIndent=30, rightIndent=30)
HEADING = ParagraphStyle("heading", BODY, fontName="Times-Bold", fontSize=12, spaceBefore=14)
TITLE = ParagraphStyle("title", CENTRED, fontName="Times-Bold", fontSize=17, leading=21, spaceAfter=18)


def authors(entry: Entry) -> str:
    return ", ".join(" ".join(reversed(name.split(", "))) for name in entry["author"].split(" and "))


def reference(entry: Entry) -> str:
    venue = f"In {entry['booktitle']}" if "booktitle" in entry else entry["journal"]
    return f"{authors(entry)}. {entry['title']}. <i>{venue}</i>, {entry['year']}."


def results_table(columns: dict[str, list[str]], rows: list[str]) -> Table:
    benchmarks, metrics = [""], ["Model"]
    style: list[tuple[Any, ...]] = [
        ("FONT", (0, 0), (-1, -1), "Times-Roman", 10),
        ("FONT", (1, -1), (-1, -1), "Times-Bold", 10),
        ("ALIGN", (1, 0), (-1, -1), "CENTER"),
        ("LINEABOVE", (0, 0), (-1, 0), 0.9, "black"),
        ("LINEBELOW", (0, 1), (-1, 1), 0.5, "black"),
        ("LINEBELOW", (0, -1), (-1, -1), 0.9, "black"),
    ]
    for benchmark, names in columns.items():
        style.append(("SPAN", (len(metrics), 0), (len(metrics) + len(names) - 1, 0)))
        benchmarks += [benchmark, *[""] * (len(names) - 1)]
        metrics += names
    cells = [benchmarks, metrics, *(row.split(" | ") for row in rows)]
    return Table(cells, colWidths=[95, *[48] * (len(metrics) - 1)], style=style, spaceAfter=22)


def contents(entry: Entry, paper: dict[str, Any], library: dict[str, Entry]) -> list[Flowable]:
    parts = [
        Paragraph(entry["title"], TITLE),
        Paragraph(f"<b>{authors(entry)}</b><br/>University of the Fens", CENTRED),
        Paragraph("Abstract", ParagraphStyle("centred heading", HEADING, alignment=TA_CENTER)),
        Paragraph(entry["abstract"], ABSTRACT),
        Paragraph("1 Introduction", HEADING),
        Paragraph(paper["introduction"], BODY),
        Paragraph("This paper and its numbers were invented for Claimbook's tutorial.", BODY),
        Paragraph("2 Method", HEADING),
        Paragraph(paper["method"], BODY),
    ]
    if "rows" in paper:
        parts += [
            PageBreak(),
            Paragraph("3 Experiments", HEADING),
            Paragraph(f"Table 1 compares our model with its baselines. {paper['discussion']}", BODY),
            Paragraph(f"Table 1: {paper['caption']}", ParagraphStyle("caption", CENTRED, spaceBefore=22)),
            results_table(paper["columns"], paper["rows"]),
        ]
    if paper["cites"]:
        parts.append(Paragraph("References", HEADING))
        parts += [Paragraph(f"[{at}] {reference(library[key])}", BODY) for at, key in enumerate(paper["cites"], 1)]
    return parts


def main() -> None:
    library = bibtexparser.parse_string((HERE / "library/library.bib").read_text("utf-8")).entries_dict
    for key, paper in tomllib.loads((HERE / "papers.toml").read_text("utf-8")).items():
        path = HERE / "library" / library[key]["file"]
        document = SimpleDocTemplate(str(path), leftMargin=95, rightMargin=95, invariant=True)
        document.build(contents(library[key], paper, library))


if __name__ == "__main__":
    main()
