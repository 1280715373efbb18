"""The rows for the topics, benchmarks and methods that a batch of findings names."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, replace
from typing import Generic, TypeVar

from catalog.extraction.findings import Findings, FoundClaim
from catalog.extraction.listed_methods import ListedMethods, other_names
from catalog.extraction.naming import identity
from catalog.extraction.naming.identity import PaperFacts
from catalog.models import Benchmark, Method, Qualified, Removal, Topic
from catalog.seed_vocabulary import listed_methods
from catalog.services.history import Changes
from catalog.services.taxonomy.name_lookup import Aliases, NameIndex
from catalog.services.taxonomy.name_merging import merge_names
from catalog.services.taxonomy.vocabulary import benchmark_family, listed_benchmarks
from catalog.text.markup import is_web_address
from catalog.text.names import qualified, slug_key

Q = TypeVar("Q", bound=Qualified)


@dataclass(slots=True)
class RowsOfPaper(Generic[Q]):
    """A paper stays with the namesake that it has, so a rejection holds and a person's choice stands."""

    find: Callable[[str], Q | None]
    own: Sequence[Q]  # those that it was rejected for come last
    deleted: set[str]  # the keys of names whose namesake for this paper a person deleted

    def get(self, spelling: str) -> Q | None:
        plain = self.find(spelling)
        key = plain.name_key if plain else slug_key(spelling)
        keys = (key, slug_key(spelling))  # which differ where the plain row was renamed or merged
        own = next((row for each in keys for row in self.own if each == row.name_key or each in row.keys), None)
        return own or (None if key in self.deleted else plain)

    def all_of(self, spellings: Iterable[str]) -> list[Q]:
        return list(dict.fromkeys(filter(None, map(self.get, spellings))))


@dataclass(slots=True)
class NamesOfPaper:
    topics: NameIndex[Topic]
    benchmarks: RowsOfPaper[Benchmark]
    methods: RowsOfPaper[Method]


class FoundNames:
    """A benchmark or method gets its row when a paper first names it. Topics are never created here."""

    def __init__(
        self, changes: Changes, batch: Sequence[Findings], known_aliases: Aliases, baselines: Iterable[str] = ()
    ) -> None:
        """`baselines` are those that the papers have already, also in claims that extraction leaves alone."""
        self._listed = listed_methods()
        self._removed = {model: Removal.keys_of(model) for model in (Benchmark, Method)}
        self.topics = NameIndex(Topic, (topic.name for findings in batch for topic in findings.topics))
        self.benchmarks = _benchmarks(batch, known_aliases)
        self.benchmarks.save(changes)
        self.methods = _methods(changes, batch, baselines, self._listed, known_aliases)

    def of_paper(self, paper: PaperFacts, findings: Findings, own: Sequence[Qualified]) -> NamesOfPaper:
        def deleted(model: type[Benchmark | Method], names: Iterable[str]) -> set[str]:
            removed = self._removed[model]
            labels = ((n, qualified(n, each)) for n in (names if removed else ()) for each in paper.qualifiers_for(n))
            return {slug_key(name) for name, label in labels if slug_key(label) in removed}

        return NamesOfPaper(
            self.topics,
            RowsOfPaper(
                self.benchmarks.get,
                [row for row in own if isinstance(row, Benchmark)],
                deleted(Benchmark, (found.name for found in findings.benchmarks if found.role == "introduced")),
            ),
            RowsOfPaper(
                self._method,
                [row for row in own if isinstance(row, Method)],
                deleted(Method, (found.name for found in findings.methods)),
            ),
        )

    def _method(self, spelling: str) -> Method | None:
        row = self.methods.get(spelling)
        return row if row and row.edited_fields else self.methods.get(self._listed.usual_name(spelling))


def without_borrowed_methods(findings: Findings, paper: PaperFacts, listed: ListedMethods) -> Findings:
    """A paper that builds on a well-known method does not introduce it."""
    own = (
        m for m in findings.methods if identity.may_introduce(paper, m.name, listed.called(listed.usual_name(m.name)))
    )
    return replace(findings, methods=tuple(own))


def delete_misread(changes: Changes, rows: Iterable[Qualified], listed: ListedMethods) -> None:
    """Those that an earlier extraction made of a TeX macro, or of a model that it took for a benchmark."""
    for row in rows:
        is_misread = identity.is_macro(row.name) or (isinstance(row, Benchmark) and listed.covers(row.name))
        if is_misread and not row.edited_fields and row.is_unused():
            changes.delete([row])


def _benchmarks(batch: Sequence[Findings], known_aliases: Aliases) -> NameIndex[Benchmark]:
    listed = listed_benchmarks()
    aliases: dict[str, tuple[str, ...]] = {}
    for found in (benchmark for findings in batch for benchmark in findings.benchmarks):
        known = listed.get(found.name)
        aliases.setdefault(found.name, (*known.aliases, *found.aliases) if known else found.aliases)
    index = NameIndex(Benchmark, (spelling for name in aliases for spelling in (name, *aliases[name])), known_aliases)
    for name in aliases:
        homepage = listed[name].homepage if name in listed else ""
        is_link = is_web_address(homepage) and len(homepage) <= 500
        # A name that the list knows in its own right is no alias, whatever one abstract makes of it.
        own_aliases = [alias for alias in aliases[name] if alias not in listed]
        index.add(name, own_aliases, family=benchmark_family(name), homepage=homepage if is_link else "")
    return index


def _methods(
    changes: Changes, batch: Sequence[Findings], stored: Iterable[str], listed: ListedMethods, known_aliases: Aliases
) -> NameIndex[Method]:
    found: list[tuple[str, Sequence[str]]] = [(name, ()) for name in stored if listed.usual_name(name) != name]
    for findings in batch:
        found += [(method.name, method.aliases) for method in findings.methods]
        found += [(name, ()) for claim in findings.claims for name in _baselines(claim)]
    aliases: dict[str, Sequence[str]] = {}  # by the usual name
    spellings: dict[str, str] = {}  # the usual name for each
    for spelling, own_aliases in found:
        name = spellings[spelling] = listed.usual_name(spelling)
        known = listed.called(name)
        spellings |= {other: name for each in known for other in other_names(each)}
        if known:  # the long names of two listed namesakes belong to neither's plain row
            aliases[name] = other_names(known[0]) if len(known) == 1 else ()
        else:
            aliases.setdefault(name, [alias for alias in own_aliases if not listed.knows(alias)])

    def look_up() -> NameIndex[Method]:
        return NameIndex(Method, [*spellings, *aliases, *(a for own in aliases.values() for a in own)], known_aliases)

    index = look_up()
    for name, own_aliases in aliases.items():
        index.add(name, own_aliases, kind=Method.Kind.of(listed.is_model(name)))
    index.save(changes)
    if _join_spellings(changes, index, spellings):
        index = look_up()
    for name, own_aliases in aliases.items():
        if (row := index.get(name)) and row.key == slug_key(name):
            _follow_the_list(changes, index, row, listed, own_aliases)
    return index


def _join_spellings(changes: Changes, index: NameIndex[Method], usual_names: dict[str, str]) -> bool:
    """Rows that were made before the list knew their name as another's spelling. Returns whether there were any."""
    pairs = {
        row: usual
        for spelling, name in usual_names.items()
        if (row := index.get(spelling)) and row.key == slug_key(spelling) and not row.edited_fields
        if (usual := index.get(name)) and usual != row
    }
    for row, usual in pairs.items():
        merge_names(changes, usual, row, by_a_person=False)
    return bool(pairs)


def _follow_the_list(
    changes: Changes, index: NameIndex[Method], row: Method, listed: ListedMethods, aliases: Sequence[str]
) -> None:
    values: dict[str, object] = {"kind": Method.Kind.of(listed.is_model(row.name))}
    if known := listed.called(row.name):
        free = {slug_key(alias): alias for alias in aliases if index.is_free_for(row, alias)}
        others = [alias for alias in row.aliases if slug_key(alias) not in free]
        values |= {"name": known[0].name, "aliases": [*free.values(), *others]}
    changes.update(row, **{name: value for name, value in values.items() if name not in row.edited_fields})


def _baselines(claim: FoundClaim) -> list[str]:
    return [*(c.method for c in claim.comparisons), *(name for result in claim.results for name in result.baselines)]
