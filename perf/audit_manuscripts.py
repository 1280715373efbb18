"""Manuscripts in LaTeX that cite a catalog's papers and copy their figures. See perf.audit_quality."""

import random
import re
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from typing import NamedTuple

from catalog.models import LIVE, Paper, PaperTable, Result
from catalog.queries.papers.tables import live_results
from catalog.queries.reports.systems import introduced_methods
from catalog.text import amounts
from catalog.text.rounding import decimals_of
from catalog.text.system_names import NameKind, system_name

STYLES = ("cited in the row", "authors only", "cited in the text", "caption", "columns", "rescaled", "one number")
ABSTRACT = "abstract only"
_MOST_COLUMNS, _MOST_ROWS = 4, 3


class Column(NamedTuple):
    benchmark: str
    metric: str
    condition: str


class Line(NamedTuple):
    paper: Paper
    system: str
    figures: dict[Column, str]


@dataclass
class Draft:
    style: str
    columns: list[Column]
    lines: list[Line]

    @property
    def figures(self) -> dict[tuple[int, int], str]:
        """By the row and column of the table that each is printed in."""
        places = (
            (i, j, line.figures.get(each)) for i, line in enumerate(self.lines) for j, each in enumerate(self.columns)
        )
        return {((j + 1, i + 1) if self.style == "columns" else (i + 2, j + 1)): each for i, j, each in places if each}

    def files(self, figures: dict[tuple[int, int], str]) -> dict[str, bytes]:
        names = [*map(self._label, self.lines), "Quillnet (ours)"]
        measures = [_escaped(each.metric + f" ({each.condition})" * bool(each.condition)) for each in self.columns]
        if self.style == "columns":
            grid = [
                ["Task", *names],
                *([f"{_escaped(c.benchmark)} {m}"] for c, m in zip(self.columns, measures, strict=True)),
            ]
        else:
            grid = [
                ["", *(_escaped(each.benchmark) for each in self.columns)],
                ["Model", *measures],
                *([n] for n in names),
            ]
        for at, row in enumerate(grid):
            is_own = at == len(grid) - 1 and self.style != "columns"
            for column in range(len(row), len(grid[0])):
                ours = is_own or (self.style == "columns" and column == len(names))
                row.append(f"{50 + at + column / 10:.1f}" if ours else figures.get((at, column), "--"))
        rows = [" & ".join(row) + r" \\" for row in grid]
        rows.insert(1 if self.style == "columns" else 2, r"\midrule")
        caption, text = "Comparison with earlier work.", ""
        if self.style == "caption":
            caption += rf" Baseline results are taken from \citet{{p{self.lines[0].paper.pk}}}."
        if self.style == "cited in the text":
            text = " ".join(
                rf"We compare with {_escaped(each.system)}~\citep{{p{each.paper.pk}}}." for each in self.lines
            )
        tex = _DOCUMENT % (text, caption, "c" * (len(grid[0]) - 1), "\n".join(rows))
        bib = "\n".join(map(_entry, dict.fromkeys(line.paper for line in self.lines)))
        return {"main.tex": tex.encode(), "refs.bib": bib.encode()}

    def _label(self, line: Line) -> str:
        if self.style in ("caption", "cited in the text"):
            return _escaped(line.system)
        if self.style == "authors only" or not line.system:
            return rf"\citet{{p{line.paper.pk}}}"
        return rf"{_escaped(line.system)}~\cite{{p{line.paper.pk}}}"


_DOCUMENT = r"""\documentclass{article}
\usepackage{booktabs,natbib}
\title{Quillnet: A Draft}
\begin{document}
\maketitle
\begin{abstract}We propose Quillnet, a new model.\end{abstract}
\section{Experiments}
%s
\begin{table}
\caption{%s}
\begin{tabular}{l%s}
\toprule
%s
\bottomrule
\end{tabular}
\end{table}
\bibliography{refs}
\end{document}
"""


def drafts_of_tables(papers: list[Paper], chance: random.Random) -> Iterator[Draft]:
    """Two for each paper: rows of one of its tables, and those that other papers have for the same columns."""
    tables = {paper: list(_tables(paper)) for paper in papers}
    for at, paper in enumerate(2 * [paper for paper in papers if tables[paper]]):
        style, (own, others) = STYLES[at % len(STYLES)], chance.choice(tables[paper])
        is_single = style in ("authors only", "one number")
        lines = chance.sample(own, min(len(own), 1 if is_single else chance.randint(1, _MOST_ROWS)))
        columns = list(lines[0].figures)
        kept = chance.sample(columns, min(len(columns), 1 if style == "one number" else _MOST_COLUMNS))
        columns = [each for each in columns if each in kept]
        if style == "caption":
            lines = [*chance.sample(others, min(len(others), _MOST_ROWS)), *lines]
        elif style != "one number":
            rivals = [own[-1] for other in papers if other != paper for own, _ in tables[other][:1]]
            lines += [line for line in rivals if line.figures.keys() & set(columns)][:_MOST_ROWS]
        lines = [line for line in lines if line.figures.keys() & set(columns) and (line.system or "text" not in style)]
        if lines:
            yield Draft(style, columns, [_rescaled(line) for line in lines] if style == "rescaled" else lines)


def _tables(paper: Paper) -> Iterator[tuple[list[Line], list[Line]]]:
    """For each of its tables with results of its own: those rows, and the baselines'."""
    method = next(iter(introduced_methods([paper.pk])[paper.pk]), "")
    for table in paper.tables.filter(kind=PaperTable.Kind.RESULTS):
        results = live_results().filter(table=table, is_ablation=False).exclude(benchmark=None).exclude(metric="")
        rows: dict[tuple[int, str, bool], dict[Column, str]] = defaultdict(dict)
        for each in results.select_related("benchmark"):
            if each.benchmark and re.fullmatch(r"\d+\.\d+", each.written):
                row = rows[each.column if table.systems_are_columns else each.row, each.system, each.is_own]
                row.setdefault(Column(each.benchmark.name, each.metric, each.condition), each.written)
        lines: dict[bool, dict[str, Line]] = {True: {}, False: {}}
        for (_, system, is_own), figures in rows.items():
            name = system_name(system, method * is_own)
            if is_own or name.kind == NameKind.NAME:
                label = name.label + " (ensemble)" * name.is_ensemble if name.kind != NameKind.PLACEHOLDER else ""
                lines[is_own].setdefault(label, Line(paper, label, figures))
        if lines[True]:
            yield list(lines[True].values()), list(lines[False].values())


def drafts_of_abstracts(papers: list[Paper]) -> Iterator[Draft]:
    """One for each paper whose abstract has a score with its benchmark and metric."""
    for paper in papers:
        results = Result.objects.filter(claim__paper=paper, claim__status__in=LIVE, type="level", bound="", high=None)
        figures: dict[Column, str] = {}
        for each in results.filter(system="").exclude(metric=""):
            if len(benchmarks := each.benchmarks.all()) == 1:
                column = Column(benchmarks[0].name, each.metric, each.condition)
                figures.setdefault(column, amounts.digits(each.value, each.written))
        if figures:
            name = next(iter(introduced_methods([paper.pk])[paper.pk]), "")
            yield Draft(ABSTRACT, list(figures), [Line(paper, name, figures)])


def _rescaled(line: Line) -> Line:
    """Fractions for percentages and the reverse, or one decimal for two."""

    def other(written: str) -> str:
        value, decimals = float(written), decimals_of(written)
        if value < 1:
            return f"{value * 100:.{max(decimals - 2, 0)}f}"
        return f"{value:.1f}" if decimals > 1 or value > 100 else f"{value / 100:.3f}"

    return line._replace(figures={column: other(each) for column, each in line.figures.items()})


def _entry(paper: Paper) -> str:
    authors = " and ".join(each["name"] for each in paper.authors[:5]) or "Anonymous"
    fields = {"title": _escaped(paper.plain_title), "author": _escaped(authors), "year": paper.year or 2020}
    return f"@article{{p{paper.pk}, " + ", ".join(f"{name} = {{{value}}}" for name, value in fields.items()) + "}"


def _escaped(text: str) -> str:
    return re.sub(r"[&%#_$]", r"\\\g<0>", re.sub(r"[\\{}^~]", "", text))
