"""Invented papers as PDFs."""

import io

from reportlab.lib.pagesizes import A4
from reportlab.lib.utils import simpleSplit
from reportlab.pdfgen.canvas import Canvas

TITLE = "Heron: Reading Comprehension with Patient Attention"
AUTHORS = ("Ada Quill", "Bo Reed")
ABSTRACT = (
    "Readers that answer questions often hurry past the sentence that holds the answer. We propose Heron, a reader "
    "that waits on each sentence until its attention has settled. Heron achieves 84.6 F1 on SQuAD, outperforming "
    "BiDAF by 7.3 points, and it trains in a single afternoon on ordinary hardware."
)
BODY = "We evaluate on SQuAD and report exact match and F1. Marshland passages were the hardest for every reader."
RESULTS = (
    "Results on the SQuAD dev set.",
    [
        ["Model", "EM", "F1"],
        ["BiDAF [1]", "67.7", "77.3"],
        ["Egret [2]", "71.2", "80.1"],
        ["Heron (ours)", "76.4", "84.6"],
    ],
)
STATISTICS = (
    "Statistics of the data.",
    [["Split", "Questions", "Passages"], ["Train", "87,599", "18,896"], ["Dev", "10,570", "2,067"]],
)
REFERENCES = (
    "Cy Alder and Di Birch. Attention flows both ways for reading. In Proceedings of ICLR, 2017.",
    "Ed Cedar. Egret: Standing still for answers. arXiv preprint arXiv:1801.99902, 2018.",
    "Flo Dogwood and Gus Elm. Moss grows on frozen layers. In Proceedings of ACL, 2019.",
)
_LEFT, _WIDTH = 90, 415


def paper_pdf(
    title=TITLE,
    authors=AUTHORS,
    abstract=ABSTRACT,
    body=BODY,
    tables=(RESULTS, STATISTICS),
    references=REFERENCES,
    stamp="",
    password=None,
    imprint="",
    size=A4,
):
    """Three pages: the header and body, the tables, and the references. `stamp` is like "1802.99901v1"."""
    file = io.BytesIO()
    canvas = Canvas(file, pagesize=size, invariant=True, encrypt=password)
    if imprint:
        _paragraph(canvas, imprint, 810)
    y = _paragraph(canvas, title, 760, "Times-Bold", 15, is_centred=True)
    y = _paragraph(canvas, ", ".join(authors), y - 10, "Times-Bold", 11, is_centred=True)
    y = _paragraph(canvas, "University of the Fens", y + 6, is_centred=True)
    y = _paragraph(canvas, "Abstract", y - 14, "Times-Bold", 12, is_centred=True)
    y = _paragraph(canvas, abstract, y)
    _paragraph(canvas, body, _paragraph(canvas, "1 Introduction", y - 10, "Times-Bold", 12))
    if stamp:
        canvas.rotate(90)
        canvas.setFont("Times-Roman", 20)
        canvas.drawString(230, -35, f"arXiv:{stamp} [cs.CL] 5 Feb 20{stamp[:2]}")
    canvas.showPage()

    y = _paragraph(canvas, "2 Experiments", 770, "Times-Bold", 12)
    for number, (caption, rows) in enumerate(tables, 1):
        y = _table(canvas, rows, _paragraph(canvas, f"Table {number}: {caption}", y - 20, is_centred=True) + 8)
    canvas.showPage()

    y = _paragraph(canvas, "References", 770, "Times-Bold", 12)
    for number, reference in enumerate(references, 1):
        y = _paragraph(canvas, f"[{number}] {reference}", y)
    canvas.save()
    return file.getvalue()


def _paragraph(canvas, text, y, font="Times-Roman", size=10, is_centred=False):
    canvas.setFont(font, size)
    for line in simpleSplit(text, font, size, _WIDTH):
        if is_centred:
            canvas.drawCentredString(_LEFT + _WIDTH / 2, y, line)
        else:
            canvas.drawString(_LEFT, y, line)
        y -= 1.2 * size
    return y - 8


def _table(canvas, rows, y):
    width = 130 + 60 * (len(rows[0]) - 1)
    left = _LEFT + (_WIDTH - width) / 2
    canvas.setFont("Times-Roman", 10)
    canvas.setLineWidth(0.6)
    for at, row in enumerate(rows):
        if at < 2:
            canvas.line(left, y, left + width, y)
        canvas.drawString(left + 5, y - 12, row[0])
        for column, text in enumerate(row[1:]):
            canvas.drawCentredString(left + 160 + 60 * column, y - 12, text)
        y -= 16
    canvas.line(left, y, left + width, y)
    return y - 20
