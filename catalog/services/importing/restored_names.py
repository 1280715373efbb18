"""The rows for the methods and benchmarks that an export names, with namesakes kept apart."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from typing import Any, Generic, TypeVar

from catalog.formats.curation import Curation, NameEntry, NamesakeEntry
from catalog.models import Method, Qualified, Removal
from catalog.models.ownership import name_of_model
from catalog.queries.taxonomy.name_uses import introductions, mentions, rows_of_paper
from catalog.services.history import Changes
from catalog.services.taxonomy.name_lookup import NameIndex
from catalog.services.taxonomy.name_merging import move_papers
from catalog.text.names import qualified, slug, slug_key

Q = TypeVar("Q", bound=Qualified)


def plain_rows(
    changes: Changes,
    model: type[Q],
    named: Sequence[tuple[str, Sequence[str]]],
    curations: Sequence[Curation],
    fields: Callable[[str], dict[str, Any]],
) -> NameIndex[Q]:
    """From pairs of a name and its aliases. No alias takes the place of a shared name, or of a namesake."""
    namesakes = [entry for each in curations for entry in each.namesakes if entry.of == name_of_model(model)]
    names = [entry.name for entry in namesakes if entry.is_arranged_by_hand]
    shared = {name: _shared_names(aliases) for name, aliases in named if aliases and name in names}
    names += [alias for aliases in shared.values() for alias in aliases]
    taken = {*map(slug_key, names), *(slug_key(own) for each in curations for own in _slugs(model, each))}
    index = NameIndex(model, [*names, *(spelling for name, aliases in named for spelling in (name, *aliases))])
    new = []
    for name, aliases in named:
        free = [alias for alias in aliases if slug_key(alias) not in taken]
        if not index.get(name) and (row := index.add(name, free, **fields(name))):
            new.append((row, aliases))
    for name in names:
        index.add(name, **fields(name))
    for row, aliases in new:
        if row.name in shared:
            row.aliases = [alias for alias in aliases if alias in (*shared[row.name], *row.aliases)]
            row.derive()
    index.save(changes)
    return index


def plain_names(entries: Iterable[NameEntry]) -> Iterator[tuple[str, list[str]]]:
    """Each with its aliases. Those of a namesake are not the plain row's."""
    for entry in entries:
        if slug_key(getattr(entry, "slug", None) or entry.name) == slug_key(entry.name):
            yield entry.name, entry.aliases
        else:
            yield from ((name, []) for name in (entry.name, *_shared_names(entry.aliases)))


def _slugs(model: type[Qualified], curation: Curation) -> list[str]:
    """An entry that has one stood for a row of its own in the catalog that wrote it."""
    compared = (entry for claim in curation.claims for entry in claim.compared_with)
    entries: list[Any] = [*curation.methods, *compared] if model is Method else curation.benchmarks
    numbers = (result for table in curation.tables for result in table.results)
    of_tables = {result.method_slug if model is Method else result.benchmark_slug for result in numbers}
    return list(filter(None, [*(entry.slug for entry in entries), *of_tables]))


def _shared_names(aliases: Sequence[str]) -> list[str]:
    """Those under which it was one namesake of several. They keep its papers with it, but find the plain row."""
    return [alias for alias in aliases if any(other.startswith(f"{alias} (") for other in aliases)]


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
        for entry in namesakes:
            if not entry.is_arranged_by_hand:
                continue
            former = [] if is_new else self._rows_to_leave(paper_id, entry, namesakes)
            if (is_new or former) and (row := self.row_for(entry.name, entry.qualifier or "")):
                for other in former:
                    if other != row:
                        move_papers(self.changes, row, other, [paper_id])
                self.changes.mark_edited(row, "qualifier")
                self.settled.add((paper_id, row.pk))
        return NamesInRecord(self, namesakes, [] if is_new else rows_of_paper(model, paper_id))

    def _rows_to_leave(self, paper_id: int, entry: NamesakeEntry, namesakes: list[NamesakeEntry]) -> list[Q]:
        """Those of this name that only software put the paper on."""
        model, others = self.plain.model, {each.slug for each in namesakes if each is not entry}
        rows = {
            row.pk: row
            for row in rows_of_paper(model, paper_id)
            if row.name_key == slug_key(entry.name) and row.slug not in others and not row.is_arranged_by_hand
        }
        held = {use.row for use in introductions(model, rows) if use.paper == paper_id and use.is_chosen}
        for use in mentions(model, rows, [paper_id]):
            if use.is_chosen or (use.is_confirmed and rows[use.row].qualifier):
                held.add(use.row)
        return [row for pk, row in rows.items() if pk not in held]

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
            aliases = self._aliases.get(row.slug, [])
            shared = _shared_names(aliases)
            self.changes.update(row, aliases=[alias for alias in aliases if alias in shared or not model.named(alias)])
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
