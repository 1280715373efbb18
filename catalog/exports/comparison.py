"""Papers side by side, a column each as on the page."""

from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple

from catalog.exports import wording
from catalog.exports.cited import CitedPaper, cited_papers
from catalog.formats.curation import ClaimEntry
from catalog.formats.writing.tables import (
    Cell,
    Heading,
    LineBreak,
    Piece,
    PrintedRow,
    PrintedTable,
    Sheet,
    Unchecked,
    sources_in_words,
)
from catalog.index.ids import among
from catalog.index.journal import read_snapshot
from catalog.models import Claim, PaperBenchmark, PaperLink, Result, Status
from catalog.queries.filtering.filtersets import InvalidFilter, PaperFilter
from catalog.queries.papers.claim_entries import claim_entries
from catalog.queries.reports.leaderboard.main_results import TableScores
from catalog.queries.reports.matrix import MAX_PAPERS, Matrix, compared_papers, matrix_of

_PAPERS_A_TABLE = 4
_POOLED = "Several benchmarks at once"


class _Item(NamedTuple):
    """One line of a cell."""

    words: str
    claim: ClaimEntry | None = None
    is_unchecked: bool = False  # where no claim says so
    cell_urls: tuple[str, ...] = ()


_Line = tuple[str, list[list[_Item]]]  # what is compared, and a cell for each paper


def chosen(filterset: PaperFilter) -> list[int]:
    if not (ids := compared_papers(filterset)[:MAX_PAPERS]):
        raise InvalidFilter('No papers are chosen to compare. Name some, as in "paper=ID&paper=ID", or filter them.')
    return list(ids)


def sheet(ids: Sequence[int]) -> Sheet:
    papers, lines, further = _load(ids)
    rows = [
        ["Citation key", *(paper.key for paper in papers)],
        ["Venue", *(paper.appearance for paper in papers)],
        *([name, *("\n".join(map(_in_a_sheet, cell)) for cell in cells)] for name, cells in (*lines, *further)),
    ]
    return Sheet("Comparison", ["Paper", *(paper.label for paper in papers)], rows)


def tables(ids: Sequence[int]) -> Iterator[PrintedTable]:
    papers, lines, _ = _load(ids)
    for start in range(0, len(papers), _PAPERS_A_TABLE):
        shown = slice(start, start + _PAPERS_A_TABLE)
        headings = [Heading(["Paper"], 3), *(Heading(paper.cell, 3) for paper in papers[shown])]
        rows = [_row(name, cells[shown]) for name, cells in lines if any(cells[shown])]
        yield PrintedTable(
            "The papers side by side. Numbers in one row can differ in metric and setting.", headings, rows
        )


def _load(ids: Sequence[int]) -> tuple[list[CitedPaper], list[_Line], list[_Line]]:
    """The papers, the lines for a manuscript, and those that only a spreadsheet gets."""
    papers = cited_papers(ids)
    with read_snapshot():
        matrix = matrix_of([pk for pk in ids if pk in papers], viewer=None)
        claims = claim_entries(Claim.objects.filter(paper__in=among(papers)))
        own_columns = matrix.own_columns
    shown = [column.paper for column in matrix.columns]
    lines: list[_Line] = [(own.name, [[_Item(value)] * bool(value) for value in values]) for own, values in own_columns]
    further: list[_Line] = [
        (
            "Claims",
            [[_Item(each.marked_quote, claims[each.pk].entry) for each in paper.live_claims] for paper in shown],
        ),
        ("Topics", [list(map(_linked, paper.live_topics)) for paper in shown]),
        ("Tags", [[_Item(link.tag.name) for link in paper.tag_links.all()] for paper in shown]),
        (
            "Our notes",
            [[_Item(f"{annotation.author}: {annotation.body}") for annotation in p.annotations.all()] for p in shown],
        ),
    ]
    return [papers[paper.pk] for paper in shown], [*lines, *_evidence(matrix, claims)], further


def _evidence(matrix: Matrix, claims: dict[int, Any]) -> Iterator[_Line]:
    def numbers(results: list[Result], names_benchmarks: bool = False) -> list[_Item]:
        found = ((claims[result.claim_id], result.pk) for result in results)
        return [
            _Item(wording.result_in_words(each.results[pk], names_benchmarks, each.entry), each.entry)
            for each, pk in found
        ]

    def without_numbers(link: PaperBenchmark) -> _Item:
        lacking = "no number of its own system found" if link.pk in matrix.links_in_tables else "no number found"
        remark = f"see “{_POOLED}”" if link.pk in matrix.pooled_links else lacking
        return _linked(link)._replace(words=f"{link.role}, {remark}")

    yield "Introduces", [list(map(_linked, column.paper.live_methods)) for column in matrix.columns]
    yield (
        "Compared with",
        [[_Item(str(each), claims[each.claim_id].entry) for each in column.comparisons] for column in matrix.columns],
    )
    for row in matrix.benchmarks:
        yield (
            row.benchmark.label,
            [
                [*numbers(results), *map(_from_a_table, from_tables)] or ([without_numbers(link)] if link else [])
                for link, results, from_tables in row.whole_cells
            ],
        )
    if any(column.pooled_results for column in matrix.columns):
        yield _POOLED, [numbers(column.pooled_results, names_benchmarks=True) for column in matrix.columns]
    yield "Numbers with no benchmark found", [numbers(column.other_results) for column in matrix.columns]


def _from_a_table(scores: TableScores) -> _Item:
    figures = (
        f"{each.written} {each.measure if each.measure.metric else ''}{' (assumed)' * each.metric_is_assumed}".strip()
        for each in scores.numbers
    )
    words = f"{', '.join(figures)} by {scores.system} ({'; '.join(filter(None, [scores.setting, scores.place]))})"
    return _Item(words, None, not scores.is_checked, tuple(each.cell_url for each in scores.numbers))


def _linked(link: PaperLink) -> _Item:
    return _Item(link.target.name, is_unchecked=link.status == Status.SUGGESTED)


def _pieces(item: _Item) -> list[Piece]:
    return [item.words, *(wording.caveats(item.claim) if item.claim else [Unchecked()] * item.is_unchecked)]


def _in_a_sheet(item: _Item) -> str:
    words = "".join(piece if isinstance(piece, str) else " (unchecked)" for piece in _pieces(item))
    sources = sources_in_words([str(item.claim.id)] if item.claim else [], item.cell_urls)
    return f"{words} [{sources}]" if sources else words


def _row(name: str, cells: list[list[_Item]]) -> PrintedRow:
    printed: list[Cell] = [[piece for item in cell for piece in (LineBreak(), *_pieces(item))][1:] for cell in cells]
    claim_ids = dict.fromkeys(str(item.claim.id) for cell in cells for item in cell if item.claim)
    cell_urls = [url for cell in cells for item in cell for url in item.cell_urls]
    return PrintedRow([[name], *printed], list(claim_ids), cell_urls)
