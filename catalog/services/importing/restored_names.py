"""The rows for the methods and benchmarks that an export names, with namesakes kept apart."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any, Generic, TypeVar

from catalog.formats.curation import Curation, NamesakeEntry
from catalog.models import Method, Qualified, Removal
from catalog.models.ownership import name_of_model
from catalog.queries.taxonomy.name_uses import rows_of_paper
from catalog.services.history import Changes
from catalog.services.taxonomy.name_lookup import NameIndex
from catalog.text.names import qualified, slug, slug_key

Q = TypeVar("Q", bound=Qualified)


class RestoredNames(Generic[Q]):
    def __init__(self, changes: Changes, plain: NameIndex[Q]) -> None:
        self.changes = changes
        self.plain = plain
        self.settled: set[tuple[int, int]] = set()  # papers, each with a row that a person put it on
        self._by_key: dict[str, Q | None] = {}
        self._aliases: dict[str | None, list[str]] = {}  # by slug

    def of_paper(self, paper_id: int, curation: Curation, is_new: bool) -> "NamesInRecord[Q]":
        model = self.plain.model
        linked: Any = curation.methods if model is Method else curation.benchmarks
        self._aliases = {getattr(entry, "slug", None): entry.aliases for entry in linked}
        namesakes = [entry for entry in curation.namesakes if entry.of == name_of_model(model)]
        for entry in namesakes if is_new else ():
            if entry.is_arranged_by_hand and (row := self.row_for(entry.name, entry.qualifier or "")):
                self.changes.mark_edited(row, "qualifier")
                self.settled.add((paper_id, row.pk))
        return NamesInRecord(self, namesakes, [] if is_new else rows_of_paper(model, paper_id))

    def row_for(self, name: str, qualifier: str) -> Q | None:
        """None if a person deleted it."""
        if not slug_key(qualifier):
            return self.plain.get(name)
        model, label = self.plain.model, qualified(name, qualifier)
        if (key := slug_key(label)) not in self._by_key:
            row = model.named(label)
            if not row and key not in Removal.keys_of(model):
                row = self.changes.create(model(name=name, qualifier=qualifier))
            self._by_key[key] = row
        # Only the entry of a link has aliases, and a paper that merely compares with it may have come first.
        if (row := self._by_key[key]) and not row.aliases and "aliases" not in row.edited_fields:
            self.changes.update(row, aliases=[a for a in self._aliases.get(row.slug, ()) if not model.named(a)])
        return row


@dataclass(slots=True)
class NamesInRecord(Generic[Q]):
    rows: RestoredNames[Q]
    namesakes: list[NamesakeEntry]
    own: list[Q]  # those that the paper has here already, and keeps

    def get(self, name: str, own_slug: str | None = None) -> Q | None:
        """Without a slug, the first namesake that the record lists under the name."""
        if own := [row for row in self.own if row.name_key == slug_key(name)]:
            return next((row for row in own if row.slug == own_slug), own[0])
        for entry in self.namesakes:
            if slug_key(entry.name) == slug_key(name) and own_slug in (None, entry.slug):
                return self.rows.row_for(entry.name, entry.qualifier or "")
        # A program that passed the file on may have kept the slug alone.
        prefix = f"{slug(name)}-"
        rest = own_slug.removeprefix(prefix) if own_slug and own_slug.startswith(prefix) else ""
        return self.rows.row_for(name, rest.replace("-", " ")[:200])

    def all_of(self, names: Iterable[str], slugs: dict[str, str | None] | None = None) -> list[Q]:
        return list(dict.fromkeys(filter(None, (self.get(name, (slugs or {}).get(name)) for name in names))))
