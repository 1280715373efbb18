"""A benchmark's leaderboard as it would be if the manuscript were in the catalog.

So its numbers are read as the benchmark's page reads any, its baselines are known under their other names, and a split
that it leaves out follows from the numbers that it copies. Nothing of it reaches the leaderboards that are kept.
"""

from collections import defaultdict
from collections.abc import Collection, Iterable
from dataclasses import replace

from catalog.formats.manuscript.content import Manuscript
from catalog.index.facet_index import FacetIndex
from catalog.index.ids import mask_of
from catalog.models import Paper
from catalog.queries.audit.table_numbers import ManuscriptNumber, TableNumbers
from catalog.queries.reports.leaderboard.cache import current
from catalog.queries.reports.leaderboard.loading import numbers_of_table
from catalog.queries.reports.leaderboard.numbers import Codes, Number, SourceTable
from catalog.queries.reports.leaderboard.scores import Scores
from catalog.queries.reports.usual_metrics import UsualMetric
from catalog.text.names import title_key

MANUSCRIPT = 0  # in place of a paper's id


def joint_scores(
    facet_index: FacetIndex,
    usual: UsualMetric,
    manuscript: Manuscript,
    read: TableNumbers,
    itself: Collection[Paper],
) -> Scores:
    """The `pk` of a manuscript's number is its place among those that were read."""
    users = facet_index.papers.relations["benchmark"].owners_of(usual.benchmark.pk)
    size = facet_index.papers.size
    stored = current(facet_index, usual).numbers.of_papers(
        mask_of(users, size) & ~mask_of((p.pk for p in itself), size)
    )
    codes = Codes()
    codes.update(stored.codes)
    by_table = defaultdict(list)
    for at, number in enumerate(read.numbers):
        if number.benchmark == usual.benchmark:
            by_table[number.table].append((at, number))
    unused = int(stored["table"].max(initial=0)) + 1
    own: list[Number] = []
    for at, numbers in by_table.items():
        table = manuscript.layout.tables[at]
        source = SourceTable(unused + at, "", table.number, False)
        found = numbers_of_table(facet_index, usual, source, MANUSCRIPT, table.caption, _rows(manuscript, numbers))
        is_ablation = read.findings.tables[at].kind == "ablation"
        own += (each._replace(is_ablation=each.is_ablation or is_ablation) for each in found)
    return Scores(replace(stored, codes=codes).adding(own))


def _rows(manuscript: Manuscript, numbers: Iterable[tuple[int, ManuscriptNumber]]) -> list[tuple[object, ...]]:
    rows: list[tuple[object, ...]] = []
    for at, (table, found, _) in numbers:
        cited = "" if found.reference is None else title_key(manuscript.layout.references[found.reference].title)
        number = at, found.value, found.written, found.error, found.row, found.column, found.is_ablation
        rows.append((*number, found.metric, found.condition, found.unit, found.system, found.is_own, 0, cited, table))
    return rows
