"""A local server that searches, pages and fails as the manual of arXiv's API says. Its papers are invented."""

import re
from contextlib import contextmanager
from dataclasses import dataclass
from datetime import UTC, datetime
from urllib.parse import parse_qsl, urlsplit
from xml.sax.saxutils import escape

from tests.replay import replaying


@dataclass
class Preprint:
    number: int
    submitted: datetime
    category: str = "cs.CL"
    abstract: str = ""

    @property
    def id(self):
        return f"2403.{self.number:05}"

    @property
    def entry(self):
        date = f"{self.submitted:%Y-%m-%dT%H:%M:%SZ}"
        return (
            f"<entry>\n<id>http://arxiv.org/abs/{self.id}v1</id><updated>{date}</updated><published>{date}</published>"
            f"<title>Study {self.number} of Tides &amp; Gödel</title><summary>{escape(self.abstract)}</summary>"
            f"<author><name>Ada Quill{self.number}</name></author><arxiv:comment>9 pages</arxiv:comment>"
            f'<arxiv:primary_category term="{self.category}"/><category term="{self.category}"/>\n</entry>'
        )


def feed(entries, total, status=200):
    body = (
        '<?xml version="1.0" encoding="UTF-8"?>\n<feed xmlns="http://www.w3.org/2005/Atom" '
        'xmlns:opensearch="http://a9.com/-/spec/opensearch/1.1/" xmlns:arxiv="http://arxiv.org/schemas/atom">\n'
        f"<opensearch:totalResults>{total}</opensearch:totalResults>\n{''.join(entries)}\n</feed>\n"
    )
    return status, {"Content-Type": "application/atom+xml"}, body.encode()


def error(message, status=400):
    entry = f"<entry><id>http://arxiv.org/api/errors#e</id><title>Error</title><summary>{message}</summary></entry>"
    return feed([entry], 1, status)


class Arxiv:
    """`papers` are those announced. `faults` maps a request's number to its answer, or to a function that makes one
    of the page's entries and the total.
    """

    def __init__(self):
        self.papers, self.faults, self.asked = [], {}, []

    def fail(self, *faults):
        """From the next request on. None stands for a sound answer."""
        self.faults = dict(enumerate(faults, len(self.asked)))

    def __call__(self, path):
        asked, fault = dict(parse_qsl(urlsplit(path).query)), self.faults.get(len(self.asked))
        self.asked.append(asked)
        start, size = int(asked.get("start", 0)), int(asked.get("max_results", 10))
        if start < 0 or not 0 <= size <= 2000:
            return error("start or max_results is out of range")
        found = [paper for paper in self.papers if _matches(paper, asked)]
        if asked.get("sortBy") == "submittedDate":
            found.sort(key=lambda paper: paper.submitted, reverse=asked.get("sortOrder") != "ascending")
        page = [paper.entry for paper in found[start : start + size]], len(found)
        return (fault(*page) if callable(fault) else fault) or feed(*page)


def _matches(paper, asked):
    if "id_list" in asked:
        return paper.id in asked["id_list"].split(",")
    if dates := re.search(r"submittedDate:\[(\d{12}) TO (\d{12})\]", asked["search_query"]):
        first, last = (datetime.strptime(each, "%Y%m%d%H%M").replace(tzinfo=UTC) for each in dates.groups())
        if not first <= paper.submitted <= last:
            return False
    return paper.category in re.findall(r"cat:([\w.-]+)", asked["search_query"])


@contextmanager
def serving_arxiv():
    with replaying() as server:
        server.script = arxiv = Arxiv()
        arxiv.address, arxiv.log = f"{server.address}/api/query", server.asked
        yield arxiv
