"""The closest papers that a manuscript does not cite. In any catalog some are closest, so they must also be close."""

from collections.abc import Collection, Mapping

from catalog.formats.manuscript.content import Manuscript
from catalog.index.facet_index import current_facet_index
from catalog.models import Paper
from catalog.queries.audit.findings import Finding
from catalog.queries.audit.paper_names import named
from catalog.queries.searching.similar import Neighbour, similar_to_text, word_cosines
from catalog.text.key_words import key_words

_MOST_SHOWN, _CANDIDATES = 5, 12
_MAX_TITLE, _MAX_ABSTRACT = 300, 3000  # characters
_OPENING = 1500  # characters of the first page, for a manuscript without an abstract
_LEAST_KEY_WORDS = 8
# Cosines. The first is for words alone, and the others must both hold when there are vectors.
_CLOSE_BY_WORDS = 0.17
_CLOSE_BY_MEANING, _WORDS_BESIDE_MEANING = 0.6, 0.08


def related_papers(manuscript: Manuscript, cited: Mapping[int, Paper], itself: Collection[Paper] = ()) -> list[Finding]:
    header, pages = manuscript.layout.header, manuscript.layout.pages
    title = header.title[:_MAX_TITLE]
    abstract = header.abstract[:_MAX_ABSTRACT] or "".join(page.text[:_OPENING] for page in pages[:1])
    text, facet_index = key_words(title, abstract), current_facet_index()
    if len(text.counts) < _LEAST_KEY_WORDS:
        return []
    known = [paper.pk for paper in (*cited.values(), *itself)]
    neighbours = similar_to_text(facet_index, abstract, _CANDIDATES, title, without=known)
    by_words = word_cosines(facet_index, text, (each.pk for each in neighbours))
    close = [each for each in neighbours if _is_close(each, by_words.get(each.pk, 0))][:_MOST_SHOWN]
    papers = Paper.objects.select_related("venue").in_bulk([each.pk for each in close])
    return [_finding(papers[each.pk], each) for each in close if each.pk in papers]


def _is_close(neighbour: Neighbour, by_words: float) -> bool:
    if neighbour.cosine is None or neighbour.cosine != neighbour.cosine:
        return by_words >= _CLOSE_BY_WORDS
    return neighbour.cosine >= _CLOSE_BY_MEANING and by_words >= _WORDS_BESIDE_MEANING


def _finding(paper: Paper, neighbour: Neighbour) -> Finding:
    way = "its words" if neighbour.cosine is None else "meaning"
    why = f" Both speak of: {', '.join(neighbour.terms)}." if neighbour.terms else ""
    message = f"{named(paper)} is not cited, and is close in {way}.{why}"
    return Finding("related", message, paper=paper, url=paper.get_absolute_url(), is_checked=False)
