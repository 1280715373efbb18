from dataclasses import dataclass

from catalog.pdf.layout import Layout


class BadManuscript(Exception):
    """It cannot be read. The message gives the cause, for the person who sent it."""


@dataclass(frozen=True)
class Manuscript:
    """LaTeX becomes the layout that its PDF would have, so that one reader of tables serves both.

    Its citations then stand as "[3]", and each reference has that number as its label.
    """

    layout: Layout
    keys: tuple[str, ...] = ()  # of the layout's references. A PDF has none
    table_places: tuple[str, ...] = ()  # of the layout's tables, such as "results.tex, line 40". A PDF has pages
    preprints: frozenset[int] = frozenset()  # the references that cite a preprint and name no venue
    notices: tuple[str, ...] = ()  # what was missing or could not be read
    bare_keys: tuple[tuple[str, str], ...] = ()  # cited, but in no bibliography. Each with its label

    def key(self, reference: int | None) -> str | None:
        return self.keys[reference] if self.keys and reference is not None else None

    def place(self, table: int) -> str:
        found = self.layout.tables[table]
        where = self.table_places[table] if self.table_places else f"page {found.page}"
        return f"Table {found.number}, {where}" if found.number else f"A table, {where}"
