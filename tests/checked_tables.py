"""An invented paper with a stored PDF, whose tables were read as the tests say and not as the reader would."""

import pypdfium2

from catalog.extraction.tables.findings import FoundTable, FoundTableResult, TableFindings
from catalog.extraction.tables.numbers import numbers_in
from catalog.models import Document, Paper
from catalog.pdf.reading import read_layout
from catalog.services.documents import files
from catalog.services.history import change_set
from catalog.services.tables.storing import store_tables
from tests import pdfs
from tests.papers import import_records

SIZES = (
    "Accuracy by size.",
    [["Data", "Egret", "Heron"], ["Fenland", "51.0", "58.5"], ["Reedbed", "40.2", "44.9"], ["Shore", "33.1", "39.7"]],
)


def paper_with_tables():
    import_records({"title": pdfs.TITLE, "abstract": "We propose Heron, a reader that waits on each sentence."})
    return give_tables(Paper.objects.get(title=pdfs.TITLE))


def give_tables(paper):
    """Table 1 has results on SQuAD, Table 2 has none, and Table 3 was read the wrong way round."""
    content = pdfs.paper_pdf(tables=(pdfs.RESULTS, pdfs.STATISTICS, SIZES))
    file = files.keep_chunks([content])
    with change_set("Added a PDF") as changes:
        changes.create(Document(paper=paper, sha256=file.sha256, name="heron.pdf", size=file.size, pages=3))
    read_again(paper)
    return paper


def read_again(paper):
    document = paper.documents.get()
    layout = read_layout(pypdfium2.PdfDocument(files.local_path(document.sha256).read_bytes()))
    first = _results(pdfs.RESULTS[1], benchmark="SQuAD", settings=["small, dev", "small, dev", "large, dev"])
    findings = TableFindings((FoundTable("results", first), FoundTable(), FoundTable("results", _results(SIZES[1]))))
    with change_set("Extracted") as changes:
        store_tables(changes, document, layout, findings)


def _results(rows, benchmark="", settings=("", "", "")):
    return tuple(
        FoundTableResult(
            row,
            column,
            *numbers_in(text)[0][:2],
            system=cells[0].split()[0],
            is_own="ours" in cells[0],
            benchmark=benchmark,
            metric=rows[0][column],
            condition=settings[row - 1],
        )
        for row, cells in enumerate(rows[1:], 1)
        for column, text in enumerate(cells[1:], 1)
    )
