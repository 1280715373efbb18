"""Which method a table's system is. Only a repeated name makes a new one, and a doubtful link is left out."""

import re
from collections import defaultdict
from collections.abc import Iterable, Sequence
from functools import cached_property

from catalog.extraction.listed_methods import other_names
from catalog.extraction.naming import identity
from catalog.extraction.naming.identity import PaperFacts
from catalog.extraction.vocabulary import KnownMethod
from catalog.index.ids import among
from catalog.models import LIVE, Method, Paper, PaperMethod, Reference, Removal, TableResult
from catalog.queries.papers.citations import cited_papers, citing
from catalog.seed_vocabulary import listed_methods
from catalog.services.history import Changes
from catalog.services.taxonomy.name_lookup import Aliases, NameIndex
from catalog.text.names import name_key, qualified, slug_key
from catalog.text.system_names import NameKind, is_for_reference, system_name

_REMARK = re.compile(r"\([^()]*\)$")
_AUTHORS_ALONE = re.compile(r"[^\d(]{1,60}\bet al\b\.?[\s,(]*(?:\d{4}[a-z]?)?\)?")
_COINED = re.compile(r".[A-Z\d]")  # unlike "Baseline", "Random" or "Human"
_PLAIN_NAME = re.compile(r"[^\W\d_][\w.-]*\+*(?: [^\W_][\w.-]*){0,3}")
_AROUND_A_DEFINITION = 150  # characters


class MethodFinder:
    """For the systems of one paper. It holds for one transaction."""

    def __init__(
        self,
        changes: Changes,
        paper: Paper,
        references: Sequence[Reference],
        text: str,
        aliases: Aliases | None = None,
    ) -> None:
        self.changes, self.paper, self.references, self.text, self.aliases = changes, paper, references, text, aliases
        self.listed = listed_methods()

    def set_methods(self, results: Iterable[TableResult], own: Sequence[Method], settled: Sequence[Method]) -> None:
        """In memory. The paper introduces `own`, the main one first, and is known to mean `settled` by their names."""
        systems = defaultdict(list)
        for result in results:
            if "method" not in result.edited_fields:
                systems[result.system, result.is_own, result.cited_key].append(result)
        names = {system: self._name_in(system) for system, is_own, _ in systems if not is_own}
        others = (n for name in names.values() for each in self.listed.called(name) for n in other_names(each))
        self.index = NameIndex(Method, [*names.values(), *others], self.aliases)
        for (system, is_own, cited_key), alike in systems.items():
            method = _own_method(system, own) if is_own else self._baseline(names[system], cited_key, [*own, *settled])
            for result in alike:
                result.method_id = method.pk if method else None
        unknown: dict[str, list[TableResult]] = defaultdict(list)
        for (system, is_own, _), alike in systems.items():
            if not (is_own or alike[0].method_id) and self._may_be_new(names[system]):
                unknown[name_key(names[system])] += alike
        if unknown:
            self._add_repeated(unknown)

    def _may_be_new(self, name: str) -> bool:
        if not _PLAIN_NAME.fullmatch(name) or is_for_reference(name):
            return False
        return system_name(name).kind == NameKind.NAME and not (self.index.get(name) or self.listed.knows(name))

    def _add_repeated(self, unknown: dict[str, list[TableResult]]) -> None:
        """A cited baseline becomes a method once a second paper has it, with that citation or on that benchmark."""
        others = TableResult.objects.filter(is_own=False, is_rejected=False).exclude(table__paper=self.paper).order_by()
        fields = ("system_key", "system", "cited_key", "benchmark_id")
        earlier = defaultdict(list)
        for row in others.filter(system_key__in=unknown).values_list(*fields, named=True).distinct():
            earlier[row.system_key].append(row)
        for key, rows in earlier.items():
            own = unknown[key]
            titles, benchmarks = {each.cited_key for each in own} - {""}, {each.benchmark_id for each in own} - {None}
            same = [each for each in rows if each.cited_key in titles or each.benchmark_id in benchmarks]
            name = next((each.system for each in (*own, *same) if each.cited_key and _COINED.search(each.system)), "")
            if not (same and name and (method := self.index.add(_without_remark(name)))):
                continue
            self.index.save(self.changes)
            for result in own:
                result.method_id = method.pk if _is_a_name(result.system, method) else None
            for result in others.filter(system_key=key).prefetch_related("table"):
                is_same = result.cited_key in titles or result.benchmark_id in benchmarks
                is_open = not result.method_id and "method" not in result.edited_fields
                if is_same and is_open and _is_a_name(result.system, method):
                    self.changes.update(result, method=method)

    def _name_in(self, system: str) -> str:
        return self.listed.usual_name(_without_remark(system))

    def _baseline(self, name: str, cited_key: str, settled: Sequence[Method]) -> Method | None:
        key, plain = slug_key(name), self.index.get(name)
        keys = {key, plain.name_key} if plain else {key}

        def named(rows: Iterable[Method]) -> list[Method]:
            return list(dict.fromkeys(row for row in rows if row.name_key in keys or key in row.keys))

        cited = self._introduced_by_cited.get(cited_key, []) if cited_key else []
        if found := named(row for row in settled if row.is_arranged_by_hand) or named(cited) or named(settled):
            return found[0]
        if len(cited) == 1 and _AUTHORS_ALONE.fullmatch(name):
            return cited[0]
        if known := self.listed.called(name):
            return self._listed_method(name, known, cited_key)
        if not plain:
            return None
        # A row that cites another paper than the one which introduced the name means something else by it.
        found = named(row for rows in self._introduced_by_cited.values() for row in rows)
        if found:
            return found[0] if len(found) == 1 and not cited_key else None
        return plain if plain.pk in self._undisputed and _is_a_name(name, plain) else None

    def _listed_method(self, name: str, known: list[KnownMethod], cited_key: str) -> Method | None:
        cited = next((each for each in self.references if cited_key and each.title_key == cited_key), None)
        facts = PaperFacts(cited.title if cited else "", self._definition_of(name))
        meant = identity.listed_method_meant(facts, name, known)
        latest = cited.year if cited and cited.year else self._latest_year
        if not meant or (meant.year and latest and latest < meant.year):  # then it is an older one of that name
            return None
        aliases = other_names(meant) if len(known) == 1 else ()
        plain = self.index.add(name, aliases, kind=Method.Kind.of(self.listed.is_model(name)))
        self.index.save(self.changes)
        if len(known) == 1 or not plain:
            return plain
        label = qualified(name, meant.long_name)
        if (stored := Method.named(label)) or slug_key(label) in Removal.keys_of(Method):
            return stored
        free = [alias for alias in other_names(meant) if not Method.named(alias)]
        kind = Method.Kind.of(meant.is_model)
        return self.changes.create(Method(name=name, qualifier=meant.long_name, aliases=free, kind=kind))

    def _definition_of(self, name: str) -> str:
        """The words before its first "(NAME)"."""
        at = self.text.find(f"({name})")
        return " ".join(self.text[max(at - _AROUND_A_DEFINITION, 0) : at + len(name) + 2].split()) if at >= 0 else ""

    @cached_property
    def _latest_year(self) -> int | None:
        """In which a method that the paper knows can have appeared."""
        year = self.paper.year or max((each.year or 0 for each in self.references), default=0)
        return year + 1 if year else None

    @cached_property
    def _introduced_by_cited(self) -> dict[str, list[Method]]:
        """By the key of a reference's title."""
        papers = cited_papers(self.references)
        keys = {papers[each.pk].pk: each.title_key for each in self.references if each.pk in papers}
        found = defaultdict(list)
        for link in _introductions(keys) if keys else ():
            found[keys[link.paper_id]].append(link.method)
        return found

    @cached_property
    def _undisputed(self) -> set[int]:
        """Those that the catalog knows only as baselines, and that have no namesake."""
        rows = [row for row in self.index.rows if row.pk]
        introduced = set(PaperMethod.objects.filter(method__in=rows).values_list("method", flat=True))
        shared = set(Method.objects.filter(plain_key__in=[row.key for row in rows]).values_list("plain_key", flat=True))
        return {row.pk for row in rows if row.pk not in introduced and row.key not in shared}


def link_citing_rows(changes: Changes, paper: Paper, own: Sequence[Method]) -> None:
    """The baselines of papers that were read before this one, which they cite."""
    if not own or not (papers := citing([paper])):
        return
    by_key = {name_key(name): method for method in reversed(own) for name in (method.name, *method.aliases)}
    results = TableResult.objects.filter(table__paper__in=among(papers), is_own=False, method=None)
    for result in results.filter(cited_key__in=["", paper.title_key]).prefetch_related("table"):
        system = _without_remark(result.system)
        is_by_authors = len(own) == 1 and result.cited_key and _AUTHORS_ALONE.fullmatch(system)
        is_unlisted = result.cited_key or not listed_methods().knows(system) if name_key(system) in by_key else False
        if (is_by_authors or is_unlisted) and "method" not in result.edited_fields:
            changes.update(result, method=by_key.get(name_key(system), own[0]))


def relink_own_rows(changes: Changes, paper_id: int) -> None:
    """After a person has rejected, reopened or replaced a method that the paper introduces."""
    results = list(TableResult.objects.filter(table__paper=paper_id, is_own=True).prefetch_related("table"))
    own = [link.method for link in _introductions([paper_id])] if results else []
    for result in results:
        if "method" not in result.edited_fields and result.method_id not in [method.pk for method in own]:
            changes.update(result, method=_own_method(result.system, own))


def _introductions(paper_ids: Iterable[int]) -> Iterable[PaperMethod]:
    return PaperMethod.objects.filter(paper__in=among(paper_ids), status__in=LIVE).select_related("method")


def _is_a_name(label: str, method: Method) -> bool:
    """The label "r-net" means R-Net, but "Mean" need not mean MEAN."""
    return bool(_COINED.search(label) or (_COINED.search(method.name) and not method.name.isalnum()))


def _without_remark(system: str) -> str:
    return _REMARK.sub("", system).strip()


def _own_method(system: str, own: Sequence[Method]) -> Method | None:
    """The one that it names, or else the main one."""
    named = [row for row in own if row.name_key in slug_key(system)]
    return max(named, key=lambda row: len(row.name_key)) if named else next(iter(own), None)
