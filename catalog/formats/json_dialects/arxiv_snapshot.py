"""arXiv's metadata snapshot."""

from catalog.formats import appearances
from catalog.formats.arxiv_xml import arxiv_record, printed_authors
from catalog.formats.json_dialects.parts import Dialect, Json, keys, parts, prose, text, texts
from catalog.formats.latex import from_latex
from catalog.formats.record import Author, Record


class ArxivSnapshot(Dialect):
    used_keys = keys("id title abstract authors authors_parsed versions doi")

    def recognises(self, value: Json) -> bool:
        return "authors_parsed" in value or {"id", "categories", "submitter"} <= value.keys()

    def record(self, value: Json) -> Record:
        parsed = value.get("authors_parsed")
        names = [_author(*name[:3]) for name in map(texts, parsed if isinstance(parsed, list) else []) if name]
        first_version = next(iter(parts(value.get("versions"))), {})
        return arxiv_record(
            text(value.get("id")),
            prose(value, "title"),
            prose(value, "abstract"),
            names or printed_authors(text(value.get("authors"))),
            appearances.year_in(first_version.get("created")),
            text(value.get("doi")),
        )


def _author(family: str, given: str = "", suffix: str = "") -> Author:
    return Author(from_latex(f"{given} {family} {suffix}"), from_latex(family))
