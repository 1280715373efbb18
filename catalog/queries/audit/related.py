"""The closest papers that a manuscript does not cite. In any catalog some are closest, so they must also be close."""

from collections import defaultdict
from collections.abc import Collection, Mapping

from catalog.formats.manuscript.content import Manuscript
from catalog.index.facet_index import current_facet_index
from catalog.models import LIVE, Paper, PaperBenchmark
from catalog.queries.audit.acknowledged import Acknowledged
from catalog.queries.audit.findings import Finding
from catalog.queries.audit.paper_names import named
from catalog.queries.searching.similar import Neighbour, similar_to_text, word_cosines
from catalog.text.key_words import key_words
from catalog.text.names import words

_MOST_SHOWN, _CANDIDATES = 5, 12
_MAX_TITLE, _MAX_ABSTRACT = 300, 3000  # characters
_OPENING = 1500  # characters of the first page, for a manuscript without an abstract
_LEAST_KEY_WORDS = 8
_SHORTEST_NAME = 4  # of a benchmark. "CNN" and "MR" are other things too
# Cosines of words, and then of vectors.
_CLOSE_BY_WORDS, _WORDS_BESIDE_A_BENCHMARK = 0.21, 0.15
_LEAST_MEANING, _CLOSE_BY_BOTH = 0.6, 0.72


def related_papers(manuscript: Manuscript, cited: Mapping[int, Paper], itself: Collection[Paper] = ()) -> list[Finding]:
    header, pages = manuscript.layout.header, manuscript.layout.pages
    title = header.title[:_MAX_TITLE]
    abstract = header.abstract[:_MAX_ABSTRACT] or "".join(page.text[:_OPENING] for page in pages[:1])
    text, facet_index = key_words(title, abstract), current_facet_index()
    if len(text.counts) < _LEAST_KEY_WORDS:
        return []
    known = Acknowledged(manuscript, cited, itself)
    neighbours = similar_to_text(facet_index, abstract, _CANDIDATES, title, without=known.papers)
    by_words = word_cosines(facet_index, text, (each.pk for each in neighbours))
    shared = _shared_benchmarks(manuscript, [each.pk for each in neighbours])
    close = [each for each in neighbours if _is_close(each, by_words.get(each.pk, 0), bool(shared[each.pk]))]
    papers = Paper.objects.select_related("venue").in_bulk([each.pk for each in close])
    new = [each for each in close if each.pk in papers and not known.has_paper(papers[each.pk])]
    return [_finding(papers[each.pk], each, shared[each.pk]) for each in new[:_MOST_SHOWN]]


def _shared_benchmarks(manuscript: Manuscript, papers: list[int]) -> dict[int, list[str]]:
    """By paper, those that the manuscript's abstract or tables name too."""
    layout, shared = manuscript.layout, defaultdict(list)
    parts = [layout.header.abstract, *(table.caption for table in layout.tables)]
    parts += (cell.text for table in layout.tables for cell in table.cells)
    text = f" {' '.join(words(' '.join(parts)))} "
    links = PaperBenchmark.objects.filter(paper__in=papers, status__in=LIVE)
    for paper, name in links.values_list("paper", "benchmark__name"):
        if len(name) >= _SHORTEST_NAME and f" {' '.join(words(name))} " in text:
            shared[paper].append(name)
    return shared


def _is_close(neighbour: Neighbour, by_words: float, shares_a_benchmark: bool) -> bool:
    if neighbour.cosine is None:
        return by_words >= (_WORDS_BESIDE_A_BENCHMARK if shares_a_benchmark else _CLOSE_BY_WORDS)
    return neighbour.cosine >= _LEAST_MEANING and neighbour.cosine + by_words / 2 >= _CLOSE_BY_BOTH


def _finding(paper: Paper, neighbour: Neighbour, benchmarks: list[str]) -> Finding:
    sentences = [
        f"{named(paper)} is not cited, and is close in {'its words' if neighbour.cosine is None else 'meaning'}.",
        f"Shared terms: {', '.join(neighbour.terms)}." if neighbour.terms else "",
        f"Shared benchmarks: {', '.join(benchmarks[:_MOST_SHOWN])}." if benchmarks else "",
    ]
    message = " ".join(filter(None, sentences))
    return Finding("related", message, paper=paper, url=paper.get_absolute_url(), is_checked=False)
