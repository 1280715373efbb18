"""What the first page says of the paper."""

from collections.abc import Sequence

from catalog.pdf.header.abstract import abstract_lines, abstract_start, abstract_text
from catalog.pdf.header.authors import find_authors
from catalog.pdf.header.imprint import arxiv_stamp, own_doi, venue_and_year
from catalog.pdf.header.title import title_lines, title_text
from catalog.pdf.hyphens import vocabulary
from catalog.pdf.layout import Header
from catalog.pdf.lines import lines_of
from catalog.pdf.pages import Page

_PAGES_OF_VOCABULARY = 6


def find_header(pages: Sequence[Page]) -> Header:
    if not pages:
        return Header()
    first, lines = pages[0], lines_of(pages[0])
    known = vocabulary(" ".join(page.text for page in pages[:_PAGES_OF_VOCABULARY]))
    common = {word for page in pages[1:_PAGES_OF_VOCABULARY] for word in page.text.split() if word.islower()}
    title = title_lines(lines, first.height, common)
    title_end = title[-1].baseline if title else 0.0
    start = abstract_start(lines, title_end)
    abstract = abstract_lines(lines, start, pages)
    names_end = lines[start].baseline - 1 if start is not None else first.height * 0.7
    in_text = {id(line) for line in (*title, *abstract)}
    others = [line for line in lines if id(line) not in in_text]
    arxiv, version = arxiv_stamp(first)
    venue, year = venue_and_year(others, title[0].baseline if title else 0.0, first.height)
    return Header(
        title=title_text(title, known),
        authors=find_authors([line for line in others if title and title_end < line.baseline < names_end], common),
        abstract=abstract_text(abstract, known),
        arxiv=arxiv,
        arxiv_version=version,
        doi=own_doi(others, first.height),
        venue=venue,
        year=year,
    )
