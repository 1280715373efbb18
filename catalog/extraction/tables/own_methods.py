"""Which names are those of the paper's own methods, and which it cites."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator
from functools import cached_property
from itertools import accumulate, islice

from catalog.extraction.listed_methods import ListedMethods
from catalog.extraction.naming.name_tokens import is_coined
from catalog.extraction.tables import words
from catalog.extraction.tables.citations import ASIDE, Citations
from catalog.extraction.tables.paper_text import MAX_PLACES, PaperText
from catalog.text.names import name_key

_WORD = r"(?:[A-Z]|[a-z]{1,5}-?[A-Z]|\d[A-Z])[\w+]{0,30}(?:[-.][\w+]{1,30}){0,4}"
_NAME = rf"(?P<name>{_WORD}(?: {_WORD}){{0,5}})(?: \((?P<short>{_WORD})\))?"
_KIND = r"(?:model|method|approach|system|framework|algorithm|architecture|network)"
_PROPOSAL = re.compile(
    rf"(?:[Ww]e (?:\w+ )?(?:propose|introduce|present|develop) (?:(?:an?|the) (?:new |novel )?)?"
    rf"|[Ww]e (?:\w+ )?(?:call|name|dub|term|refer to|denote) (?:it|(?:this|our"
    rf"|the)(?: \w+)? {_KIND}) (?:as )?(?:the )?|[Oo]ur (?:proposed |new |novel |full )?(?:{_KIND}(?:, | \("
    rf"| )(?:called |named |dubbed |termed )?)?|[Tt]he proposed (?:{_KIND},? )?)[“\"]?{_NAME}"
)
_PROPOSES = re.compile(
    r"\b(?:[Ww]e|paper|work) (?:\w+ )?(?:propos|introduc|present|develop|design|describ)|\b[Oo]ur (?:\w+ )?(?:model"
    r"|method|approach|system)|\bproposed\b"
)
_PART = re.compile(r"[^\W_]+(?:\++(?![^\W_]))?")
_TITLE_NAME = re.compile(r"([^\s:]{2,25}(?: [^\s:]{1,25})?) ?:")
_MAX_PARTS = 10


class OwnMethods:
    def __init__(self, text: PaperText, names: Iterable[str], listed: ListedMethods, citations: Citations) -> None:
        """`names` are known to be its own, with the main one first."""
        self.text, self.listed, self.citations = text, listed, citations
        self.names = {name_key(name): name for name in names if len(name_key(name)) > 1}
        self.proposes = bool(self.names or _PROPOSES.search(text.abstract or text.body[:3000]))

    def learn(self, systems: Iterable[str]) -> None:
        """Takes those names of the tables' systems that the title or the text gives as the paper's own."""
        printed = {key for system in systems for key in _keys(system)}
        opening = _TITLE_NAME.match(self.text.title)
        if opening and name_key(opening[1]) in printed:
            self.names.setdefault(name_key(opening[1]), opening[1])
        proposed: Counter[str] = Counter()
        for found in islice(_PROPOSAL.finditer(self.text.body), MAX_PLACES):
            is_firm = "propos" in found[0] or found[0][0] in "Ww"
            for name in filter(None, (found["short"], found["name"])):
                if is_firm or any(map(is_coined, name.split())):
                    proposed[name] += 2 if is_firm else 1
        for name, count in proposed.most_common():
            key = name_key(name)
            if count > 1 and key in printed and key not in words.NO_NAME and len(key) > 1 and not self.is_others(name):
                self.names.setdefault(key, name)

    def add(self, name: str) -> None:
        self.names.setdefault(name_key(name), name)

    def are_in(self, system: str) -> bool:
        """Also with a subscript or a size, which a PDF's text joins to the name: "HeronLARGE", "Heron2"."""
        if not self.names.keys().isdisjoint(_keys(system)):
            return True
        for name in self.names.values():
            before, found, after = system.partition(name)
            if (
                found
                and len(name) > 3
                and not before[-1:].isalnum()
                and (not name[-1].islower() or not after[:1].islower())
            ):
                return True
        return False

    def short_name(self) -> str:
        """The main method's, if it has one that fits a table's row."""
        return next(
            (name for name in islice(self.names.values(), 2) if len(_PART.findall(name)) <= 2 or " " not in name), ""
        )

    def is_others(self, name: str) -> bool:
        """It is well known, or the text cites someone for it."""
        return self.listed.covers(name) or name_key(name) in self._cited

    def reference_for(self, name: str) -> int | None:
        """Where the text always cites the same one after that name."""
        found = {self.citations.reference(citation) for citation in self._cited.get(name_key(name), [])[:5]}
        return found.pop() if len(found) == 1 else None

    @cached_property
    def _cited(self) -> dict[str, list[re.Match[str]]]:
        cited: dict[str, list[re.Match[str]]] = {}
        for citation in islice(ASIDE.finditer(self.text.body), 3 * MAX_PLACES):
            before = self.text.body[max(citation.start() - 60, 0) : citation.start()].split()[-3:]
            for at, word in enumerate(before):
                follows_name = at > 0 and before[at - 1][-1].isalnum() and not before[at - 1].islower()
                if not word.islower() and not (follows_name and word.istitle()) and before[-1][-1] not in ".,;":
                    cited.setdefault(name_key("".join(before[at:])), []).append(citation)
        return cited


def _keys(system: str) -> Iterator[str]:
    """Of each run of its words."""
    parts = [name_key(part) for part in _PART.findall(system)[: 2 * _MAX_PARTS]]
    for at in range(len(parts)):
        yield from accumulate(parts[at : at + _MAX_PARTS])
