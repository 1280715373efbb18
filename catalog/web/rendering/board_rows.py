"""The rows of a leaderboard as HTML. A page has a thousand sources, which a template would be slow to draw."""

from collections.abc import Sequence
from html import escape
from typing import NamedTuple

from django.db.models import Q
from django.utils.safestring import SafeString, mark_safe

from catalog.index.facet_index import FacetIndex
from catalog.index.ids import among
from catalog.models import Paper
from catalog.queries.reports.leaderboard.numbers import Number, SourceClaim
from catalog.queries.reports.leaderboard.rows import BoardRow, Score
from catalog.text.system_names import NameKind
from catalog.web.addresses import address_of

SOURCES_SHOWN = 12
_NUMBERS_OF_A_SOURCE = 8
_NOTHING = ("", mark_safe("–"))
_ASSUMED = ' <i class="assumed">{} assumed</i>'


class ShownPaper(NamedTuple):
    title: str
    address: str
    year: int | None

    @property
    def link(self) -> SafeString:
        title = escape(self.title)
        return mark_safe(f'<a href="{self.address}" title="{title}">{title}</a> <small>{self.year or ""}</small>')


class ShownRow(NamedTuple):
    rank: int | None
    system: SafeString
    cells: list[tuple[str, SafeString]]  # each with its metric
    paper: ShownPaper  # whose number ranks
    summary: str
    sources: SafeString
    is_checked: bool
    has_spread: bool


def shown_rows(rows: Sequence[tuple[BoardRow, str]], facet_index: FacetIndex, most: int) -> list[ShownRow]:
    """Each row comes with the address of its board, and lists at most so many papers."""
    reporting = [row.papers for row, _ in rows]
    wanted = Q(pk__in=among({paper for papers in reporting for paper in papers[:most]}))
    wanted |= Q(title_key__in={row.origin for row, _ in rows if row.origin and not row.naming.is_own})
    found = list(Paper.objects.filter(wanted).values_list("pk", "title_key", "plain_title", "public_id", "year"))
    papers = {pk: ShownPaper(title, address_of("paper", public_id), year) for pk, _, title, public_id, year in found}
    origins = {key: papers[pk] for pk, key, *_ in found if key}
    return [
        ShownRow(
            row.rank,
            mark_safe(_system(row, facet_index, origins.get(row.origin))),
            [(str(each.ranking.measure), mark_safe(_score(each))) if each else _NOTHING for each in row.scores],
            papers[ids[0]],
            _summary(row, len(ids)),
            mark_safe(_sources(row, ids, most, papers, address)),
            all(score.is_checked for score in row.scores if score),
            any(score.differing for score in row.scores if score),
        )
        for (row, address), ids in zip(rows, reporting, strict=True)
        if ids[0] in papers
    ]


def number_link(number: Number) -> str:
    address = number.cell_url or address_of("claim", number.claim)
    told = f"{number.source}, {'checked' if number.source.is_checked else 'not checked'}"
    return f'<a href="{address}" title="{escape(told)}">{escape(number.figure)}</a>'


def _system(row: BoardRow, facet_index: FacetIndex, origin: ShownPaper | None) -> str:
    name, source = escape(row.name), row.leading.ranking.source
    method = facet_index.names["method"].rows.get(row.naming.method)
    if method and (row.naming.kind == NameKind.NAME or row.naming.is_own):
        name = f'<a href="{address_of("method", method.slug)}">{name}</a>'
    elif origin:
        name = f'<a href="{origin.address}" title="{escape(origin.title)}">{name}</a>'
    is_assumed = isinstance(source, SourceClaim) and source.system_is_assumed
    setting = f'<small class="condition">{escape(row.setting)}</small>' * bool(row.setting)
    if row.leading.setting_is_assumed:
        name += _ASSUMED.format(escape(row.leading.ranking.setting.words))
    name += ' <small class="meta">for reference</small>' * row.is_for_reference
    return name + _ASSUMED.format("system") * is_assumed + setting


def _score(score: Score) -> str:
    number = score.ranking
    parts = [f"<b>{number_link(number)}</b>", f" <small>±{escape(number.error)}</small>" * bool(number.error)]
    parts.append(_ASSUMED.format("metric") * number.metric_is_assumed)
    if score.spread:
        low, high = map(number_link, score.spread)
        parts.append(f'<small class="spread">{low} to {high}</small>')
    if further := score.further:
        links = ", ".join(map(number_link, further[:2])) + " …" * (len(further) > 2)
        told = "The same paper, in a setting that we did not find"
        parts.append(f'<small class="further" title="{told}">also {links}</small>')
    return "".join(parts)


def _summary(row: BoardRow, count: int) -> str:
    number = row.leading.ranking
    whose = "Authors’ own" if number.naming.is_own else "Reported by others"
    return f"{whose} · {number.source}" + f" · {count:,} papers" * (count > 1)


def _sources(row: BoardRow, ids: list[int], most: int, papers: dict[int, ShownPaper], address: str) -> str:
    scores = [score for score in row.scores if score]
    lines = [
        f'<li class="meta">{escape(str(score.ranking.measure))}: papers report {escape(score.spread_in_words)}. '
        f"We take {escape(score.ranking.written)}, {score.reason}.</li>"
        for score in scores
        if score.spread
    ]
    differing = {id(number) for score in scores for number in score.differing}
    for pk in filter(papers.__contains__, ids[:most]):
        numbers = [number for score in scores for number in score.by_paper.get(pk, ())]
        lines.append(f'<li><p class="cited">{papers[pk].link}</p>{_reported(numbers, row, differing)}</li>')
    if len(ids) > most:
        everything = escape(f"{address}&item={row.leading.ranking.pk}")
        rest = f'<a href="{everything}">All {len(ids):,} papers</a>'
        lines.append(f"<li>{rest if most == SOURCES_SHOWN else 'The CSV export has the others.'}</li>")
    return "".join(lines)


def _reported(numbers: list[Number], row: BoardRow, differing: set[int]) -> str:
    """One paper's numbers, by where they stand."""
    places: dict[str, list[Number]] = {}
    for number in numbers[:_NUMBERS_OF_A_SOURCE]:
        places.setdefault(str(number.source), []).append(number)
    lines = []
    for place, own in places.items():
        naming = own[0].naming
        links = [f"<mark>{number_link(each)}</mark>" if id(each) in differing else number_link(each) for each in own]
        remarks = [place, "own" if naming.is_own else "reported"]
        remarks.append(f"as “{naming.label}”" * (bool(naming.label) and naming.key != row.naming.key))
        remarks.append(f"{own[0].setting.words} assumed" * own[0].setting_is_assumed)
        remarks.append("checked" if all(each.source.is_checked for each in own) else "not checked")
        lines.append(f"<p>{' / '.join(links)} <small>{escape(', '.join(filter(None, remarks)))}</small></p>")
    return "".join(lines)
