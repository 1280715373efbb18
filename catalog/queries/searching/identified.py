"""The papers that a search names by a DOI, an arXiv id or the like, a link that holds one, or a citation key."""

import re
from collections import defaultdict

from django.db.models import QuerySet
from django.db.models.expressions import RawSQL

from catalog.models import CitationKey, Identifier, MergedPaper, Paper
from catalog.queries.prepared import among_texts, prepared
from catalog.text import identifiers
from catalog.text.query import Query

_AROUND_A_KEY = re.compile(r"^(?:\\cite\w*\{|@)|[},]+$")
_OWN_ADDRESS = re.compile(r"https?://\S+/papers/(\w+)/\S*")


def identified_papers(query: Query) -> dict[str, list[int]]:
    """Ids, by the text of a term or of the whole query."""
    terms = [term for term in (*query.wanted, *query.excluded) if not term.field]
    # Among other words, a plain one is taken for a word, which spares most searches these lookups.
    texts = {term.text for term in terms if len(terms) == 1 or not _is_a_word(term.text)}
    if len(terms) > 1 and _identifiers_in(query.text):  # "arXiv: 2403.99901"
        texts.add(query.text)
    typed = {text: text.rstrip("*") for text in texts if text.isprintable()}  # an autocomplete field adds the star
    found = defaultdict(list)
    for text, pk in (*_by_identifier(typed), *_by_key(typed)) if typed else ():
        found[text].append(pk)
    return dict(found)


def _is_a_word(text: str) -> bool:
    return text.isalpha() and (text.islower() or text.istitle() or text.isupper())


def _identifiers_in(text: str) -> set[identifiers.Identifier]:
    values = ((scheme, identifiers.normalise(scheme, text)) for scheme in identifiers.SCHEMES)
    return {each for scheme, value in values if value for each in identifiers.with_implied((scheme, value))}


def _by_identifier(typed: dict[str, str]) -> list[tuple[str, int]]:
    wanted = [(text, each) for text, bare in typed.items() for each in _identifiers_in(bare.rstrip(".,;"))]
    rows = _identifiers(among_texts(value for _, (_, value) in wanted))
    known = {(scheme, value): pk for scheme, value, pk in rows}
    return [(text, known[each]) for text, each in wanted if each in known]


def _by_key(typed: dict[str, str]) -> list[tuple[str, int]]:
    """Or by a paper's id here, or its address."""
    handles = {text: _AROUND_A_KEY.sub("", _OWN_ADDRESS.sub(r"\1", bare)) for text, bare in typed.items()}
    by_key = dict(_keys(among_texts(handle.lower() for handle in handles.values())))
    public_ids = {text: by_key.get(handle.lower(), handle) for text, handle in handles.items()}
    known = dict(_papers(among_texts(public_ids.values())))
    return [(text, known[public_id]) for text, public_id in public_ids.items() if public_id in known]


@prepared
def _identifiers(values: RawSQL) -> QuerySet:
    return Identifier.objects.filter(value__in=values).values_list("scheme", "value", "paper")


@prepared
def _keys(folded: RawSQL) -> QuerySet:
    return CitationKey.objects.filter(folded__in=folded).values_list("folded", "public_id")


@prepared
def _papers(public_ids: RawSQL) -> QuerySet:
    merged = MergedPaper.objects.filter(public_id__in=public_ids).order_by().values_list("public_id", "paper")
    return Paper.objects.filter(public_id__in=public_ids).values_list("public_id", "pk").union(merged)
