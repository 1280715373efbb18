"""Which names are those of the paper's own methods, and which it cites."""

import re
from collections import Counter
from collections.abc import Iterable
from functools import cached_property
from itertools import accumulate, islice

from catalog.extraction.listed_methods import ListedMethods
from catalog.extraction.memo import by_word
from catalog.extraction.naming.name_tokens import is_coined
from catalog.extraction.tables import label_words, prose_words, system_words
from catalog.extraction.tables.citations import ASIDE, Citations
from catalog.extraction.tables.paper_text import MAX_PLACES, PaperText
from catalog.text.names import name_key

_WORD = r"(?:[A-Z]|[a-z]{1,5}-?[A-Z]|\d[A-Z])[\w+@]{0,30}(?:[-.][\w+]{1,30}){0,4}"
_KIND = r"(?:model|method|approach|system|framework|algorithm|architecture|network)"
# It starts with a space, which lets the search skip most of the text.
_PROPOSAL = re.compile(
    r" (?:[Ww]e (?:\w+ )?(?:(?:propose|introduce|present|develop) (?:(?:an?|the) (?:new |novel )?)?"
    rf"|(?:call|name|dub|term|refer to|denote) (?:it|(?:this|our|the)(?: \w+)? {_KIND}) (?:as )?(?:the )?)"
    rf"|[Oo]ur (?:proposed |new |novel |full )?(?:{_KIND}(?:, | \(| )(?:called |named |dubbed |termed )?)?"
    rf"|[Tt]he proposed (?:{_KIND},? )?)[“\"]?(?P<name>{_WORD}(?: {_WORD}){{0,5}})(?: \((?P<short>{_WORD})\))?"
)
_PART = re.compile(r"[^\W_]+(?:\++(?![^\W_]))?")
_STEM_END = re.compile(r" ?[(\[,]| w/| with| ?\+ ?(?=\w)")
_FOOTNOTED = re.compile(r"^[a-z]+\.\d$")
_WORD_WITH_SIZE = re.compile(r"\S+(?: \d[\d.]*[BM]\b)?")
_CITATION_SIGN = re.compile(r"et al|(?:19|20)\d\d[a-z]?[);]|\[\d+\]")
_MAX_PARTS = 8
_MAX_MENTIONS = 25
_key = by_word(name_key)


class OwnMethods:
    def __init__(self, text: PaperText, names: Iterable[str], listed: ListedMethods, citations: Citations) -> None:
        """`names` are known to be its own, with the main one first."""
        self.text, self.listed, self.citations = text, listed, citations
        self.names = {name_key(name): name for name in names if len(name_key(name)) > 1 and not _FOOTNOTED.search(name)}
        self.proposes = bool(system_words.PROPOSES.search(text.abstract or text.body[:3000]))
        self.data: list[str] = []  # what it presents that is no method
        self._rows: set[str] = set()
        self.is_in_tables = False  # a label names one of them, or says "ours"
        self._rivals: set[str] = set()
        self._keys = by_word(_keys)
        self.is_known = by_word(lambda name: listed.covers(name) or listed.is_model(name))
        self.is_presented = by_word(self._is_presented)

    def learn(self, labels: Iterable[str], title_name: str) -> None:
        """Takes those of the tables' labels that the text gives as the paper's own."""
        labels = set(labels)
        printed = {key for label in labels for key in self._keys(label)}
        stands_for_ours = (
            not self.names and is_coined(title_name) and any(map(system_words.ONLY_OURS.fullmatch, labels))
        )
        if name_key(title_name) in printed or stands_for_ours:
            self.names.setdefault(name_key(title_name), title_name)
        proposed: Counter[str] = Counter()
        for found in islice(_PROPOSAL.finditer(self.text.body), MAX_PLACES):
            is_firm = "propos" in found[0] or found[0][1] in "Ww"
            for name in filter(None, (found["short"], found["name"])):
                if is_firm or any(map(is_coined, name.split())):
                    proposed[name] += 3 if is_firm else 1
        for name, count in proposed.most_common():
            key = name_key(name)
            if (
                count > 2
                and key in printed
                and key not in prose_words.NO_NAME
                and len(key) > 1
                and not self.is_others(name)
            ):
                self.names.setdefault(key, name)
        # An abstract names what a method builds on too.
        self.names = {key: name for key, name in self.names.items() if key in printed or key not in self._cited}
        self._set_data_apart()
        self.proposes |= bool(self.names)
        self.names = dict(sorted(self.names.items(), key=lambda item: item[0] not in printed and "ours" not in printed))
        self.is_in_tables = not printed.isdisjoint(self.names) or "ours" in printed

    def _set_data_apart(self) -> None:
        """A paper introduces a benchmark in the same words as a method. A row of that name was trained on it."""
        opening = f"{self.text.title}. {self.text.abstract}"
        for key, name in list(self.names.items()):
            if any(system_words.IS_DATA.match(opening, found.end()) for found in re.finditer(re.escape(name), opening)):
                self.data.append(self.names.pop(key))
                self.add_row(name)

    def add_row(self, name: str) -> None:
        """The whole name of a row that is its own, though it need be no method's."""
        self._rows.add(_key(name))

    def extends_row(self, name: str) -> bool:
        """It is such a row, or one with something added or taken away."""
        return any(key and key in self._rows for key in (_key(name), _key(_stem(name))))

    def add_rivals(self, names: Iterable[str]) -> None:
        """The rows that a table compares its own with."""
        self._rivals.update(map(_key, names))

    def is_rival(self, name: str) -> bool:
        return _key(name) in self._rivals

    def are_in(self, system: str) -> bool:
        """Also with a subscript or a size, which a PDF's text joins to the name: "HeronLARGE", "Heron2"."""
        if not self.names.keys().isdisjoint(self._keys(system)):
            return True
        for name in self.names.values():
            before, found, after = system.partition(name)
            if (
                found
                and len(name) > 3
                and not before[-1:].isalnum()
                and not (name[-1].islower() and after[:1].islower())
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
        stem = name if "+" in name else _stem(name)
        return bool(stem) and (self.is_known(stem) or _key(stem) in self._cited)

    def _is_presented(self, name: str) -> bool:
        """The title names it, or the text speaks of it more as its own than as a rival."""
        written = self.text.spelling_of(_stem(name))
        stem, is_phrase = written.lower(), " " in written or "-" in written
        if (
            len(stem) < 3
            or stem in prose_words.NO_NAME
            or label_words.SETTING_WORD.fullmatch(stem)
            or self.is_derived(name)
        ):
            return False
        if (is_phrase or (len(stem) > 4 and is_coined(written))) and self.proposes and stem in self.text.title.lower():
            return True
        if written.isupper() and self.proposes and self._is_subject_of_title(self.text.long_form(written)):
            return True
        stances: Counter[str | None] = Counter()
        for at in islice(self.text.places_of(stem), _MAX_MENTIONS * self.proposes):
            if is_phrase or self.text.body.startswith(written, at):
                stances[_stance(self.text.lower[max(at - 200, 0) : at].rpartition(". ")[2])] += 1
                stances["rival"] += self.text.lower.startswith(" baseline", at + len(stem))
        return stances["ours"] > max(1, 2 * stances["rival"])

    def _is_subject_of_title(self, long_form: str) -> bool:
        return " " in long_form and name_key(self.text.title).startswith(name_key(long_form))

    def is_near_citations(self, name: str) -> bool:
        """More than once, the text has a citation within a few words of it."""
        stem = _stem(name).lower()
        places = islice(self.text.places_of(stem), _MAX_MENTIONS if stem else 0)
        return (
            sum(bool(_CITATION_SIGN.search(self.text.lower, max(at - 50, 0), at + len(stem) + 50)) for at in places) > 1
        )

    def is_derived(self, name: str) -> bool:
        """A size or version of a well-known model, with nothing added."""
        family = _PART.match(name)
        return bool(family and "+" not in name and self.listed.is_model(family[0]))

    def listed_in(self, prose: str) -> list[str]:
        """The well-known methods and models that it names."""
        found = (word.strip("().,;") for word in _WORD_WITH_SIZE.findall(prose))
        return list(
            dict.fromkeys(word for word in found if word[:1].isalpha() and not word.islower() and self.is_known(word))
        )

    def reference_for(self, name: str) -> int | None:
        """Where the text always cites the same one after that name."""
        found = {self.citations.reference(citation) for citation in self._cited.get(_key(name), [])[:5]}
        return found.pop() if len(found) == 1 else None

    @cached_property
    def _cited(self) -> dict[str, list[re.Match[str]]]:
        cited: dict[str, list[re.Match[str]]] = {}
        for citation in islice(ASIDE.finditer(self.text.body), 3 * MAX_PLACES):
            before = self.text.body[max(citation.start() - 60, 0) : citation.start()].split()[-3:]
            for at, word in enumerate(before):
                follows_name = at > 0 and before[at - 1][-1].isalnum() and not before[at - 1].islower()
                if not word.islower() and not (follows_name and word.istitle()) and before[-1][-1] not in ".,;":
                    cited.setdefault("".join(map(_key, before[at:])), []).append(citation)
        return cited


def _stem(name: str) -> str:
    return _STEM_END.split(name, maxsplit=1)[0]


def _stance(before: str) -> str | None:
    """How a sentence that begins so speaks of the name that follows: as "ours", as a "rival", or neither."""
    cues = [cue.lastgroup for cue in system_words.STANCE.finditer(before)]
    if system_words.NAMELY.search(before):
        cues = [cue for cue in cues if cue]
    return cues[-1] if cues else None


def _keys(system: str) -> frozenset[str]:
    """Of each run of its words."""
    parts = list(map(_key, _PART.findall(system)[: 2 * _MAX_PARTS]))
    return frozenset(key for at in range(len(parts)) for key in accumulate(parts[at : at + _MAX_PARTS]))
