"""Records for identifiers and titles. Whatever else a reply holds is dropped."""

import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from urllib.parse import quote

from django.conf import settings

from catalog.batching import batches
from catalog.formats import reading
from catalog.formats.record import NO_PAPERS, Record, Refusal
from catalog.formats.source import Source
from catalog.services.lookup.requests import ARXIV, OPENALEX, LookupFailed, Service, answer, get
from catalog.text import identifiers
from catalog.text.identifiers import Identifier
from catalog.text.names import words

_IDS_A_REQUEST = 50
_MAX_BLIND_TRIES = 18  # enough to find three malformed ids in full lists
_ARXIV_ERROR = re.compile(rb"<id>\s*https?://arxiv\.org/api/errors")
_MALFORMED_ID = re.compile(rb"incorrect[ _]id[ _]format[ _]for[ _]([\w./-]*\d)")

_Reply = tuple[list[str], list[Record] | None]  # the ids that it settles, and their records; None if they are malformed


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


@dataclass(slots=True)
class Answers:
    found: dict[Identifier, Record] = field(default_factory=dict)
    malformed: set[Identifier] = field(default_factory=set)  # as arXiv says
    unanswered: dict[Identifier, LookupFailed] = field(default_factory=dict)

    @property
    def failure(self) -> LookupFailed | None:
        return next(iter(self.unanswered.values()), None)

    def why_not(self, identifier: Identifier) -> str:
        if identifier in self.unanswered:
            return f"not looked up: {self.unanswered[identifier]}"
        unknown = f"{'arXiv' if identifier[0] == 'arxiv' else 'OpenAlex'} knows no such paper"
        return unknown + ", and calls its id malformed" * (identifier in self.malformed)


def find(wanted: Sequence[Identifier]) -> dict[Identifier, Record]:
    """All or nothing."""
    answers = look_up(wanted)
    if answers.failure:
        raise answers.failure
    return answers.found


def look_up(wanted: Sequence[Identifier]) -> Answers:
    """A service that fails is asked no further. Its earlier answers stand, and the other is still asked."""
    answers = Answers()
    for scheme, ask in (("arxiv", _ask_arxiv), ("doi", _ask_openalex)):
        waiting = dict.fromkeys(each for each in wanted if each[0] == scheme and each not in answers.found)
        try:
            for asked, records in ask([value for _, value in waiting]):
                for value in asked:
                    del waiting[scheme, value]
                if records is None:
                    answers.malformed.update((scheme, value) for value in asked)
                    continue
                pairs = ((each, record) for record in records for each in record.identifiers if each in wanted)
                answers.found = dict(pairs) | answers.found
        except LookupFailed as error:
            answers.unanswered |= dict.fromkeys(waiting, error)
    return answers


def _ask_arxiv(ids: list[str]) -> Iterator[_Reply]:
    """arXiv refuses a whole list for one malformed id. That is left out if arXiv names it, else the list is halved."""
    lists, blind_tries = [list(batch) for batch in batches(ids, _IDS_A_REQUEST)], 0
    while lists:
        asked = lists.pop(0)
        status, content = answer(ARXIV, "", {"id_list": ",".join(asked), "max_results": len(asked)})
        if status != 400 and not _ARXIV_ERROR.search(content):
            yield asked, [] if status == 404 else _records(ARXIV, content)
            continue
        named = {found.decode() for found in _MALFORMED_ID.findall(content)}
        if malformed := [each for each in asked if each in named or len(asked) == 1]:
            yield malformed, None
            parts = [[each for each in asked if each not in malformed]]
        elif (blind_tries := blind_tries + 1) > _MAX_BLIND_TRIES:
            raise LookupFailed("arXiv refuses these ids, and does not say which of them are malformed.")
        else:
            parts = [asked[: len(asked) // 2], asked[len(asked) // 2 :]]
        lists[:0] = filter(None, parts)


def _ask_openalex(dois: list[str]) -> Iterator[_Reply]:
    key = {"api_key": settings.OPENALEX_KEY} if settings.OPENALEX_KEY else {}
    for doi in dois:
        path = "/works/doi:" + quote(doi).replace("/.", "/%2E")  # a DOI must not climb out of /works/
        yield [doi], [work for work in _ask(OPENALEX, path, key) if ("doi", doi) in work.identifiers][:1]


def titled(title: str) -> list[Record]:
    """arXiv's best guesses, which the caller must check."""
    return _ask(ARXIV, "", {"search_query": f'ti:"{" ".join(words(title)[:30])}"', "max_results": 5})


def _ask(service: Service, path: str, query: Mapping[str, object]) -> list[Record]:
    content = get(service, path, query)
    return [] if content is None else _records(service, content)


def _records(service: Service, content: bytes) -> list[Record]:
    if not re.match(rb"\s*(?:<\?xml|<feed|\{)", content):  # a captive portal's page, say
        raise LookupFailed(f"What came back from {service.name}'s address is not its API's answer.")
    items = list(reading.read(Source.of_bytes(service.name, content)))
    for item in items:
        if isinstance(item, Refusal) and not item.cause.startswith(NO_PAPERS):
            raise LookupFailed(f"{service.name}'s answer cannot be read: {item.cause}.")
    return [item for item in items if isinstance(item, Record)]
