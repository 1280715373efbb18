"""What people type into a search box. Every word must match; "a phrase" matches whole, and -word must not."""

import re
from collections.abc import Callable

from django.db.models import Q

from catalog.models import LIVE, Benchmark, Method, PaperBenchmark, PaperMethod
from catalog.text.names import fold, slug_key

MAX_QUERY_LENGTH = 300
_TERM = re.compile(r'(?:(?<!\S)(-))?(?:["“]([^"“”]+)["”]|([^\s"“”]+))')


def papers_matching(query: str) -> Q:
    """Also finds the papers that use or introduce what the query names, however they spell it."""
    condition = _all_terms(query, lambda term: Q(search_text__contains=fold(term)) | Q(text__plain__icontains=term))
    if query.startswith("-"):
        return condition
    if benchmark := Benchmark.named(query):
        condition |= Q(pk__in=PaperBenchmark.objects.filter(benchmark=benchmark, status__in=LIVE).values("paper_id"))
    if method := Method.named(query):
        condition |= Q(pk__in=PaperMethod.objects.filter(method=method, status__in=LIVE).values("paper_id"))
    return condition


def claims_matching(query: str) -> Q:
    condition = _all_terms(query, lambda term: Q(quote__icontains=term) | Q(paper__search_text__contains=fold(term)))
    if not query.startswith("-") and (benchmark := Benchmark.named(query)):
        condition |= Q(pk__in=benchmark.claims.values("pk"))
    return condition


def titles_matching(query: str) -> Q:
    """Papers, by title and authors alone."""
    return _all_terms(query, lambda term: Q(search_text__contains=fold(term)))


def annotations_matching(query: str) -> Q:
    def has(term: str) -> Q:
        in_note = Q(body__icontains=term) | Q(quote__icontains=term) | Q(author__username__iexact=term)
        return in_note | Q(paper__search_text__contains=fold(term))

    return _all_terms(query, has)


def names_matching(query: str) -> Q:
    def has(term: str) -> Q:
        key = slug_key(term)
        return Q(key__contains=key) | Q(alias_keys__contains=key) if key else Q(name__contains=term)

    return _all_terms(query, has)


def _all_terms(query: str, has: Callable[[str], Q]) -> Q:
    condition = Q(pk__isnull=False)
    for minus, phrase, word in _TERM.findall(query):
        condition &= ~has(phrase or word) if minus else has(phrase or word)
    return condition
