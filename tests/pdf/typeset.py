"""Pages that are set line by line, for tests of what goes by type and place."""

import io
import re

import pypdfium2
from reportlab.pdfgen.canvas import Canvas

from catalog.pdf.pages import Page

_FONTS = {"b": "Times-Bold", "i": "Times-Italic"}
_MARKED = re.compile(r"<(b|i|sup|small)>(.*?)</\1>|([^<]+)")


def block(text, x=72, y=100, size=10, leading=1.2):
    """A line for each of the text's, from `y` points below the top. Spaces before a line indent it."""
    return [
        (line.strip(), x + 5 * (len(line) - len(line.lstrip())), y + at * size * leading, size)
        for at, line in enumerate(text.split("\n"))
        if line.strip()
    ]


def typeset(*pages, stamp=""):
    """Each page is a list of blocks, whose lines may have <b>, <i>, <sup> and <small>, for small capitals."""
    file = io.BytesIO()
    canvas = Canvas(file, pagesize=(612, 792))
    for blocks in pages:
        for line, x, y, size in (line for each in blocks for line in each):
            for tag, inner, plain in _MARKED.findall(line):
                font, own = _FONTS.get(tag, "Times-Roman"), size * {"sup": 0.7, "small": 0.8}.get(tag, 1)
                canvas.setFont(font, own)
                canvas.drawString(x, 792 - y + (0.35 * size if tag == "sup" else 0), inner or plain)
                x += canvas.stringWidth(inner or plain, font, own)
        if stamp and canvas.getPageNumber() == 1:
            canvas.rotate(90)
            canvas.setFont("Times-Roman", 20)
            canvas.drawString(230, -35, stamp)
        canvas.showPage()
    canvas.save()
    document = pypdfium2.PdfDocument(file.getvalue())
    return [Page(document, number) for number in range(1, len(document) + 1)]
