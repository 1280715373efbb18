"""The claims that say a method's name without comparing with it."""

from collections.abc import Callable

import numpy as np

from catalog.extraction.naming import identity
from catalog.extraction.naming.identity import PaperFacts
from catalog.index import text_search, text_store
from catalog.index.ids import among, mask_of
from catalog.models import Claim, Method
from catalog.queries.filtering.selection import ClaimSelection
from catalog.queries.taxonomy.name_uses import introductions, paper_facts
from catalog.seed_vocabulary import listed_methods
from catalog.text.query import Term

MAX_READ = 300  # the newest claims that have the words


def other_mentions(method: Method, selection: ClaimSelection) -> tuple[list[int], bool]:
    """Ids among those selected, and whether there may be more. Those that mean a namesake are left out."""
    facet_index, claims = selection.facet_index, selection.table
    spellings = [method.name, *method.aliases]
    terms = [term for text in spellings if (term := Term(text, is_quoted=True)).spelled]
    if not terms:
        return [], False
    saying = text_store.ask(lambda store: text_search.matching(store, "quotes", text_search.in_quotes([terms])))
    wanted = mask_of(saying, claims.size) & selection.mask & ~claims.having("baseline", [method.pk])
    newest = selection.ordered("newest").only(wanted)
    ids = newest[:MAX_READ]
    patterns = [identity.as_word(text) for text in spellings]
    quotes = Claim.objects.filter(pk__in=among(ids)).values_list("pk", "paper", "quote")
    papers = {pk: paper for pk, paper, quote in quotes if any(pattern.search(quote) for pattern in patterns)}

    namesakes = [row.pk for row in Method.with_name_keys([method.name_key])]
    filed = facet_index.papers.relations["method or baseline"]
    own = set(filed.owners_of(method.pk).tolist())
    others = set(np.concatenate([filed.owners_of(pk) for pk in namesakes]).tolist()) - own
    means_it = _test_for(method, namesakes)
    meaning = own | {pk for pk, paper in paper_facts(set(papers.values()) - own - others).items() if means_it(paper)}
    return [pk for pk in ids if papers.get(pk) in meaning], len(newest) > MAX_READ


def _test_for(method: Method, namesakes: list[int]) -> Callable[[PaperFacts], bool]:
    """Of a paper that is filed under none of the name's rows."""
    listed = listed_methods().called(method.name)
    if own := listed_methods().entry_for(method.name, method.qualifier):
        return lambda paper: identity.listed_method_meant(paper, method.name, listed) == own
    rows = {use.paper: use.row for use in introductions(Method, namesakes)}
    introducers = paper_facts(rows)
    has_others = len(set(namesakes) - set(rows.values())) > 1  # besides the plain row

    def means_it(paper: PaperFacts) -> bool:
        if introducer := identity.introducer_meant(paper, method.name, introducers, bool(listed), has_others):
            return rows[introducer] == method.pk
        if method.qualifier:
            return paper.says(method.qualifier)
        is_told = listed and identity.listed_method_meant(paper, method.name, listed)
        return method.pk not in rows.values() and not is_told

    return means_it
