"""The rows for the benchmarks and methods that a paper's tables name."""

import re
from collections import Counter
from collections.abc import Collection, Sequence
from typing import Any

from catalog.extraction.findings import Findings, FoundBenchmark, FoundMethod
from catalog.extraction.naming.identity import PaperFacts, as_word, is_macro
from catalog.extraction.naming.name_tokens import is_coined
from catalog.index.ids import among
from catalog.models import Benchmark, DocumentPage, Method, Paper, PaperBenchmark, PaperMethod, PaperTable, TableResult
from catalog.models.tables import TABLE_EXTRACTOR
from catalog.seed_vocabulary import listed_methods
from catalog.services.extracting.found_names import FoundNames, without_borrowed_methods
from catalog.services.history import Changes
from catalog.services.tables.links import link_benchmarks, suggested_by
from catalog.services.tables.methods import MethodFinder
from catalog.services.tables.readings import Reading, copy_of, fitted
from catalog.services.taxonomy.name_lookup import Aliases
from catalog.services.taxonomy.namesakes import tell_apart
from catalog.text.names import slug_key

_NO_NAME = re.compile(r"(?:the )?(?:ours?|proposed|this (?:work|paper))\b", re.IGNORECASE)


class NamesOfTables:
    """A benchmark gets its row when a table first names it. Of the methods, only the paper's main one does."""

    def __init__(
        self,
        changes: Changes,
        paper: Paper,
        benchmarks: Collection[str],
        own_methods: Sequence[str],
        stored: Sequence[Reading],
        aliases: Aliases,
        own_systems: Collection[str] = (),
    ) -> None:
        self.changes, self.paper = changes, paper
        self.benchmark_links = list(PaperBenchmark.objects.filter(paper=paper).select_related("benchmark"))
        self.method_links = list(PaperMethod.objects.filter(paper=paper).select_related("method"))
        facts = PaperFacts(paper.plain_title, paper.text.plain if paper.text else "", paper.year)
        has_method = any(not link.is_rejected and not _is_ours(link) for link in self.method_links)
        if name := _name_in_title(paper.plain_title, own_systems, own_methods):
            own_methods, has_method = [name], False
        self._main = [slug_key(name) for name in own_methods[:1]]
        coined = [
            fitted(name) for name in own_methods[:1] if not (has_method or _NO_NAME.match(name) or is_macro(name))
        ]
        datasets = {*map(slug_key, benchmarks), *(link.benchmark.name_key for link in self.benchmark_links)}
        coined = [name for name in coined if slug_key(name) not in datasets]
        findings = Findings(
            benchmarks=tuple(FoundBenchmark(name, "", (), "used", 1) for name in benchmarks),
            methods=tuple(FoundMethod(name, (), 1) for name in coined),
        )
        findings = without_borrowed_methods(findings, facts, listed_methods()) if coined else findings
        links = sorted([*self.benchmark_links, *self.method_links], key=lambda link: link.is_rejected)
        unlinked = _ids(stored, "benchmark_id") - {link.benchmark_id for link in self.benchmark_links}
        own: list[Any] = [
            *(link.target for link in links),
            *(Benchmark.objects.filter(pk__in=unlinked) if unlinked else ()),
        ]
        self.benchmarks: dict[str, Benchmark] = {}
        self._coined: list[Method] = []
        if findings.benchmarks or findings.methods:
            names = FoundNames(changes, [findings], aliases).of_paper(facts, findings, own)
            self.benchmarks = {name: row for name in benchmarks if (row := names.benchmarks.get(name))}
            self._coined = names.methods.all_of(found.name for found in findings.methods)

    def link_own_method(self, document: str) -> list[Method]:
        """Gives those that the paper introduces, the main one first. The tables name one if the abstract has none."""
        links = {link.method_id: link for link in self.method_links}
        self.changes.delete([link for link in links.values() if _is_ours(link) and link.method not in self._coined])
        for method in self._coined:
            if method.pk not in links:
                self.changes.create_many([PaperMethod(paper=self.paper, method=method, **suggested_by(document))])
                tell_apart(self.changes, Method, [method.name_key], {self.paper.pk})
            elif _is_ours(links[method.pk]):
                self.changes.update(links[method.pk], document=document)
        given = [link.method for link in self.method_links if not link.is_rejected and not _is_ours(link)]
        return sorted(
            own_methods(self.paper) if self._coined else given,
            key=lambda method: method.name_key not in self._main,
        )

    def tell_benchmarks_apart(self) -> None:
        """Once the paper is linked to them."""
        before = {link.benchmark_id for link in self.benchmark_links}
        if keys := {row.name_key for row in self.benchmarks.values() if row.pk not in before}:
            tell_apart(self.changes, Benchmark, keys, {self.paper.pk}, {(self.paper.pk, pk) for pk in before})


def own_methods(paper: Paper) -> list[Method]:
    return [link.method for link in paper.method_links.select_related("method") if not link.is_rejected]


def settled_methods(paper: Paper, stored: Sequence[Reading]) -> list[Method]:
    """What the paper means by their names: by its abstract, or because a person put it there."""
    of_tables = Method.objects.filter(pk__in=among(_ids(stored, "method_id"))) if stored else ()
    arranged = [row for row in of_tables if row.is_arranged_by_hand or row.qualifier]
    return [*Method.objects.filter(comparisons__claim__paper=paper).distinct(), *arranged]


def follow_corrections(changes: Changes, table: PaperTable) -> None:
    """After a person has changed a table: its numbers' methods, and the paper's benchmarks."""
    stored = list(TableResult.objects.filter(table=table))
    revised = {result: copy_of(result) for result in stored if {"system", "is_own"} & set(result.edited_fields)}
    if revised:
        paper = table.paper
        text = "\n".join(DocumentPage.objects.filter(document=table.document).values_list("text", flat=True))
        finder = MethodFinder(changes, paper, list(paper.references.all()), text)
        finder.set_methods(revised.values(), own_methods(paper), settled_methods(paper, [Reading(table, stored)]))
        for result, copy in revised.items():
            result.table = table
            changes.update(result, method_id=copy.method_id)
    link_benchmarks(changes, table.paper_id)


def _name_in_title(title: str, systems: Collection[str], known: Sequence[str]) -> str:
    """If no own row has a known name: the one that most of them begin with, if the title has it too."""
    keys = set(map(slug_key, systems))
    if any(name in key for name in map(slug_key, known) for key in keys):
        return ""
    for name, count in Counter(system.partition(" ")[0] for system in systems).most_common(1):
        if 2 * count > len(systems) and is_coined(name) and as_word(name).search(title):
            return name
    return ""


def _is_ours(link: PaperMethod) -> bool:
    return link.extractor == TABLE_EXTRACTOR and link.is_untouched


def _ids(readings: Sequence[Reading], column: str) -> set[int]:
    return {getattr(result, column) for reading in readings for result in reading.results} - {None}
