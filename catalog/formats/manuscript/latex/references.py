"""What a manuscript cites, numbered in the order of first citation."""

import posixpath
import re
from collections.abc import Iterator
from itertools import islice

from msgspec.structs import replace

from catalog.formats.et_al import as_cited
from catalog.formats.manuscript.files import shown
from catalog.formats.manuscript.latex import commands
from catalog.formats.manuscript.latex.bib_files import Cited, bbl_as_bib, cited_in_bib, is_biblatex_bbl
from catalog.formats.manuscript.latex.expansion import Expansion
from catalog.formats.manuscript.latex.nodes import Cursor, Node, groups_in, source_of, tree_of
from catalog.formats.manuscript.latex.text import CITATION, CITATION_END, Printer, cited_keys
from catalog.formats.manuscript.limits import MAX_CITED
from catalog.formats.manuscript.preprints import cites_preprint
from catalog.pdf.references.authors import order_of_names
from catalog.pdf.references.entries import Printed
from catalog.pdf.references.fields import parse_entry
from catalog.text import identifiers

_MOST_IN_BRACKETS = 10  # that the reader of tables takes for a citation
_MOST_KEYS_SHOWN = 20
_MOST_BIB_FILES = 30
_LONGEST_ITEM = 8000


class References:
    def __init__(self, expansion: Expansion, nodes: list[Node]) -> None:
        """Takes a thebibliography out of the tree."""
        self._expansion = expansion
        self.numbers: dict[str, int] = {}  # by key, as it is first written
        self._spellings: dict[str, str] = {}
        self._written_keys, named_files = _keys_and_files(nodes)
        keys = {key.lower() for key in self._written_keys}
        self._entries = _items_in(nodes, keys)
        self._has_source = bool(self._entries)
        if keys := keys - self._entries.keys():
            self._look_up(keys, named_files)

    def cite(self, keys: list[str], with_authors: bool) -> str:
        """A key without an entry has a number too, so that its row still counts as someone else's."""
        keys = [self._spellings.setdefault(key.lower(), key) for key in keys]
        for key in keys:
            self.numbers.setdefault(key, len(self.numbers) + 1)
        if with_authors:
            return ", ".join(self._authors(key) + self._bracketed([key]) for key in keys)
        runs = (keys[at : at + _MOST_IN_BRACKETS] for at in range(0, len(keys), _MOST_IN_BRACKETS))
        return "".join(map(self._bracketed, runs))

    def cited(self) -> dict[str, Cited]:
        """Also by what was not printed here, such as a drawing or an algorithm."""
        self.cite(self._written_keys, with_authors=False)
        return {
            key: found._replace(entry=replace(found.entry, label=str(number)))
            for key, number in islice(self.numbers.items(), MAX_CITED)
            if (found := self._entries.get(key.lower()))
        }

    def notices(self) -> Iterator[str]:
        missing = [key for key in islice(self.numbers, MAX_CITED) if key.lower() not in self._entries]
        if not self.numbers:
            yield "No citation was found, so nothing can be traced to a cited paper."
        elif not self._has_source:
            yield "No bibliography was found, so nothing can be traced to a cited paper. Add the .bib or .bbl file."
        elif missing:
            more = f" and {len(missing) - _MOST_KEYS_SHOWN:,} more" if missing[_MOST_KEYS_SHOWN:] else ""
            keys = ", ".join(map(shown, missing[:_MOST_KEYS_SHOWN]))
            yield f"The bibliography has no readable entry for {keys}{more}."
        if len(self.numbers) > MAX_CITED:
            yield f"Only the first {MAX_CITED} cited works were read."

    def _bracketed(self, keys: list[str]) -> str:
        return f" {CITATION}{', '.join(str(self.numbers[key]) for key in keys)}{CITATION_END}"

    def _authors(self, key: str) -> str:
        families = found.entry.families if (found := self._entries.get(key.lower())) else ()
        return as_cited(families)[:80]

    def _look_up(self, keys: set[str], named_files: list[str]) -> None:
        """In the .bib files that it names, then in its .bbl, and then in any other .bib that was sent."""
        expansion, files = self._expansion, self._expansion.files
        notices = expansion.notices.copy()
        names = [name for each in named_files[:_MOST_BIB_FILES] if (name := expansion.find(each, ".bib"))]
        self._add_from_bib([expansion.text(name) for name in dict.fromkeys(names)], keys)
        if keys and (
            bbl := files.find(posixpath.splitext(expansion.main)[0] + ".bbl", [""], ".bbl") or files.only(".bbl")
        ):
            if is_biblatex_bbl(files.text(bbl)):
                self._add_from_bib([bbl_as_bib(files.text(bbl))], keys)
            else:
                self._has_source = True
                self._entries |= (found := _items_in(tree_of(expansion.read(bbl)), keys))
                keys.difference_update(found)
        if keys and not names and (other := files.only(".bib")):
            self._add_from_bib([files.text(other)], keys)
        if not keys:  # so the .bib that is missing is not missed
            expansion.notices = notices

    def _add_from_bib(self, texts: list[str], keys: set[str]) -> None:
        self._has_source |= bool(texts)
        found = cited_in_bib(texts, keys)
        self._entries = found | self._entries
        keys.difference_update(found)


def _keys_and_files(nodes: list[Node]) -> tuple[list[str], list[str]]:
    keys: dict[str, None] = {}
    files: list[str] = []
    for each in (nodes, *(group.nodes for group in groups_in(nodes))):
        for node in (cursor := Cursor(each)):
            if node in ("\\bibliography", "\\addbibresource"):
                cursor.optional()
                files += filter(str.strip, source_of(cursor.argument()).replace("\\_", "_").split(","))
            elif isinstance(node, str) and commands.CITE.fullmatch(node):
                keys |= dict.fromkeys(cited_keys(node, cursor))
    return list(islice(keys, 3 * MAX_CITED)), files


def _items_in(nodes: list[Node], keys: set[str]) -> dict[str, Cited]:
    """The cited \\bibitems, which are read as a PDF's entries are."""
    items: dict[str, list[Node]] = {}
    for group in groups_in(nodes):
        if group.name == "thebibliography":
            item: list[Node] = []
            for node in (cursor := Cursor(group.nodes)):
                if node == "\\bibitem":
                    cursor.optional()
                    items.setdefault(source_of(cursor.argument()).lower(), item := [])
                else:
                    item.append(node)
            group.nodes = []
    printed = {}
    for key in keys & items.keys():
        printer = Printer(lambda *_: "", {})
        blocks = printer.lines(items[key])
        is_in_blocks = "\\newblock" in items[key] and len(blocks) > 2
        # What follows the title is its source, as italics would show in print.
        entry = Printed("", " ".join(blocks)[:_LONGEST_ITEM], (blocks[2][:20],) if is_in_blocks else ())
        printed[key] = entry, re.sub(r"(?:, \d{4}[a-z]?)?\.$", "", blocks[1]) if is_in_blocks else "", printer.links
    order = order_of_names([printed[key][0].text for key in sorted(printed)])
    found = {}
    for key, (entry, title, links) in printed.items():
        parsed = parse_entry(entry, order, ())
        linked = dict(each for link in links for each in identifiers.in_link(link))
        parsed = replace(
            parsed,
            title=title[:400] or parsed.title,
            arxiv=parsed.arxiv or linked.get("arxiv", ""),
            doi=parsed.doi or linked.get("doi", ""),
        )
        found[key] = Cited(parsed, cites_preprint(parsed))
    return found
