"""Records for identifiers and titles. Whatever else a reply holds is dropped."""

import re
from collections.abc import Mapping, Sequence
from urllib.parse import quote

from django.conf import settings

from catalog.batching import batches
from catalog.formats import reading
from catalog.formats.record import NO_PAPERS, Record, Refusal
from catalog.formats.source import Source
from catalog.services.lookup.requests import ARXIV, OPENALEX, LookupFailed, Service, get
from catalog.text import identifiers
from catalog.text.identifiers import Identifier
from catalog.text.names import words

_IDS_A_REQUEST = 50


def identifier_in(word: str) -> Identifier | None:
    """One that can be looked up, from a link or as it is cited."""
    found = identifiers.in_link(word)
    for scheme in ("arxiv", "doi"):
        if value := identifiers.normalise(scheme, word):
            found += identifiers.with_implied((scheme, value))
    return min((each for each in found if each[0] in ("arxiv", "doi")), default=None)  # arXiv knows its own best


def pasted_identifiers(text: str) -> list[Identifier] | None:
    """None if the text is no list of links. Raises ValueError for a link that leads to neither service."""
    pasted = []
    for piece in re.finditer(r"(?i)(?:\b(?:doi|arxiv):\s+|\S)++", text):  # one by one, as a paste may have 100 MB
        if (word := "".join(piece[0].split()).strip(",;<>")).strip("-*•"):
            if not (identifier_in(word) or re.match("https?://", word)):
                return None
            pasted.append(word)
    found = list(map(identifier_in, pasted))
    if None in found:
        raise ValueError(f"“{pasted[found.index(None)][:100]}” is neither an arXiv link nor a DOI.")
    return list(dict.fromkeys(filter(None, found)))


def find(wanted: Sequence[Identifier]) -> dict[Identifier, Record]:
    records = []
    for ids in batches((value for scheme, value in wanted if scheme == "arxiv"), _IDS_A_REQUEST):
        records += _ask(ARXIV, "", {"id_list": ",".join(ids), "max_results": len(ids)})
    found = {identifier: record for record in records for identifier in record.identifiers if identifier in wanted}
    key = {"api_key": settings.OPENALEX_KEY} if settings.OPENALEX_KEY else {}
    for scheme, value in wanted:
        if scheme == "doi" and (scheme, value) not in found:
            path = "/works/doi:" + quote(value).replace("/.", "/%2E")  # a DOI must not climb out of /works/
            works = _ask(OPENALEX, path, key)
            if work := next((work for work in works if (scheme, value) in work.identifiers), None):
                found[scheme, value] = work
    return found


def titled(title: str) -> list[Record]:
    """arXiv's best guesses, which the caller must check."""
    return _ask(ARXIV, "", {"search_query": f'ti:"{" ".join(words(title)[:30])}"', "max_results": 5})


def _ask(service: Service, path: str, query: Mapping[str, object]) -> list[Record]:
    content = get(service, path, query)
    if content is None:
        return []
    if not re.match(rb"\s*(?:<\?xml|<feed|\{)", content):  # a captive portal's page, say
        raise LookupFailed(f"What came back from {service.name}'s address is not its API's answer.")
    items = list(reading.read(Source.of_bytes(service.name, content)))
    for item in items:
        if isinstance(item, Refusal) and not item.cause.startswith(NO_PAPERS):
            raise LookupFailed(f"{service.name}'s answer cannot be read: {item.cause}.")
    return [item for item in items if isinstance(item, Record)]
