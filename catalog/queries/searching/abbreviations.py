"""What a long name is short for in the catalog's abstracts: "direct preference optimization (DPO)"."""

import re

from catalog.index import text_search, text_store
from catalog.index.ids import among
from catalog.models import Paper
from catalog.text import highlighting
from catalog.text.query import Term

_ABSTRACTS_READ = 40
_IN_BRACKETS = re.compile(r" ?\(([\w+-]{2,20})[),;]")


def abbreviations_of(long_name: str) -> set[str]:
    term = Term(long_name)
    if len(term.spelled) < 2 or term.is_prefix:
        return set()
    expression = text_search.in_papers([[term]], "abstract")
    ids = text_store.ask(lambda store: text_search.matching(store, "papers", expression))[-_ABSTRACTS_READ:]
    texts = Paper.objects.filter(pk__in=among(ids)).exclude(text=None).values_list("text__plain", flat=True)
    found = (_IN_BRACKETS.match(text, end) for text in texts for _, end in highlighting.hits(text, [term]))
    return {each[1] for each in found if each and each[1][0].lower() == term.spelled[0][0]}
