"""What the text index holds of each paper, claim and page of a PDF."""

import sqlite3
from collections.abc import Iterator
from typing import Any
from zlib import crc32

import msgspec
from django.db.models import TextField
from django.db.models.functions import Cast, Length

from catalog.index.ids import among
from catalog.models import Claim, Document, DocumentPage, Paper
from catalog.text import search_words
from catalog.text.names import text_digest

# Two words that nobody searches for, so that one author's family name is not near the next one's first name.
_BETWEEN_ENTRIES = " 0zq 0zq "
_TOKENIZER = "tokenize = \"ascii tokenchars '+#*'\""
_COLUMNS = {"papers": "title, abstract, author, keyword, link", "quotes": "quote", "pages": "page"}
_LISTED = "(SELECT value FROM json_each(?))"


def create(store: sqlite3.Connection) -> None:
    for table, columns in _COLUMNS.items():
        store.execute(f"CREATE VIRTUAL TABLE {table} USING fts5({columns}, {_TOKENIZER})")
        store.execute(f"INSERT INTO {table} ({table}, rank) VALUES ('hashsize', 16000000)")  # fewer, larger writes
        store.execute(f"CREATE TABLE {table}_seen (id INTEGER PRIMARY KEY, paper INTEGER, digest INTEGER)")
        store.execute(f"CREATE INDEX {table}_by_paper ON {table}_seen (paper)")
        store.execute(f"CREATE VIRTUAL TABLE {table}_words USING fts5vocab({table}, instance)")
    store.execute("CREATE VIRTUAL TABLE words USING fts5vocab(papers, row)")
    store.execute("CREATE TABLE texts (paper INTEGER PRIMARY KEY, digest INTEGER)")  # by which its vectors are stored


def check_integrity(store: sqlite3.Connection) -> None:
    """Raises sqlite3.DatabaseError."""
    for table in _COLUMNS:
        store.execute(f"INSERT INTO {table} ({table}) VALUES ('integrity-check')")


def all_paper_ids(store: sqlite3.Connection) -> list[int]:
    """Those of the catalog, and those that only the index still has."""
    indexed = store.execute(" UNION ".join(f"SELECT paper FROM {table}_seen" for table in _COLUMNS))
    return sorted({*Paper.objects.values_list("pk", flat=True), *(pk for (pk,) in indexed)})


def amiss(store: sqlite3.Connection, paper_ids: list[int]) -> Iterator[int]:
    for table, rows_of in (("papers", _paper_rows), ("quotes", _quote_rows), ("pages", _page_rows)):
        rows = rows_of(paper_ids)
        seen = f"{table}_seen JOIN {table} ON {table}.rowid = id WHERE paper IN {_LISTED}"
        indexed = set(store.execute(f"SELECT id, paper, digest FROM {seen}", [str(paper_ids)]))
        yield from (paper for _, paper, _ in indexed ^ {(*row[:2], _digest(row)) for row in rows})


def index(store: sqlite3.Connection, paper_ids: list[int]) -> None:
    """Also takes out those of them that the catalog no longer has."""
    papers = _news(store, "papers", paper_ids, _paper_rows(paper_ids))
    store.executemany(
        "INSERT INTO papers (rowid, title, abstract, author, keyword, link) VALUES (?, ?, ?, ?, ?, ?)",
        (
            (
                *(pk, search_words.singular(title), search_words.singular(abstract), search_words.spelled(names)),
                *(search_words.singular(keywords), " ".join(map(search_words.link_word, links))),
            )
            for pk, _, title, abstract, names, keywords, *links in papers
        ),
    )
    gone = f"paper IN {_LISTED} AND NOT EXISTS (SELECT 1 FROM papers_seen WHERE id = texts.paper)"
    store.execute(f"DELETE FROM texts WHERE {gone}", [str(paper_ids)])
    store.executemany("REPLACE INTO texts VALUES (?, ?)", ((row[0], text_digest(*row[2:4])) for row in papers))
    quotes = _news(store, "quotes", paper_ids, _quote_rows(paper_ids))
    store.executemany(
        "INSERT INTO quotes (rowid, quote) VALUES (?, ?)",
        ((pk, search_words.singular(quote)) for pk, _, quote in quotes),
    )
    if pages := [row[0] for row in _news(store, "pages", paper_ids, _page_rows(paper_ids))]:
        texts = DocumentPage.objects.filter(pk__in=among(pages)).order_by("pk").values_list("pk", "text")
        store.executemany(
            "INSERT INTO pages (rowid, page) VALUES (?, ?)",
            ((pk, search_words.singular(text)) for pk, text in texts.iterator(500)),
        )


def _paper_rows(paper_ids: list[int]) -> list[Any]:
    papers = Paper.objects.filter(pk__in=among(paper_ids)).order_by("pk")
    # As text, since Django takes several times as long to decode JSON.
    lists = (Cast(name, TextField()) for name in ("authors", "keywords", "links", "code_links"))
    rows = []
    for pk, title, abstract, *encoded in papers.values_list("pk", "plain_title", "text__plain", *lists):
        authors, keywords, links, code_links = map(msgspec.json.decode, encoded)
        words = (title, abstract or "", _names(authors), _BETWEEN_ENTRIES.join(keywords))
        rows.append((pk, pk, *words, *links, *code_links))
    return rows


def _names(authors: list[dict[str, str]]) -> str:
    return _BETWEEN_ENTRIES.join(name for author in authors for name in search_words.name_spellings(author["name"]))


def _quote_rows(paper_ids: list[int]) -> list[Any]:
    return list(Claim.objects.filter(paper__in=among(paper_ids)).order_by("pk").values_list("pk", "paper", "quote"))


def _page_rows(paper_ids: list[int]) -> list[Any]:
    """Without their text, which is long and seldom new."""
    documents = Document.objects.filter(paper__in=among(paper_ids), is_current=True)
    if not (papers := dict(documents.values_list("sha256", "paper"))):
        return []
    pages = DocumentPage.objects.filter(document__in=papers).values_list("pk", "document", "number", Length("text"))
    return [(pk, papers[document], document, *rest) for pk, document, *rest in pages.order_by("pk")]


def _digest(row: Any) -> int:
    return crc32("\0".join(map(str, row)).encode())


def _news(store: sqlite3.Connection, table: str, paper_ids: list[int], rows: list[Any]) -> list[Any]:
    """Of these papers' rows, each of which begins with its id and its paper's, those that the table lacks.

    What is outdated is taken out of it. Most writes change no text, and the digests show that.
    """
    digests = {row[0]: _digest(row) for row in rows}
    query = f"SELECT id, digest FROM {table}_seen WHERE paper IN {_LISTED} OR id IN {_LISTED} ORDER BY id"
    seen = dict(store.execute(query, [str(paper_ids), str(list(digests))]))
    outdated = [(pk,) for pk, digest in seen.items() if digests.get(pk) != digest]
    store.executemany(f"DELETE FROM {table} WHERE rowid = ?", outdated)
    store.executemany(f"DELETE FROM {table}_seen WHERE id = ?", outdated)
    new = [row for row in rows if seen.get(row[0]) != digests[row[0]]]
    store.executemany(f"INSERT INTO {table}_seen VALUES (?, ?, ?)", ((*row[:2], digests[row[0]]) for row in new))
    return new
