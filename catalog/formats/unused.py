"""What a file holds and an import passes over: filled fields that no reader used, and DOIs that cannot be read."""

from collections.abc import Iterable, Iterator, Mapping
from typing import Any
from xml.etree.ElementTree import Element

from catalog.formats.record import BadFile, Item, Omission
from catalog.text.identifiers import Identifier, normalise
from catalog.text.plurals import counted

MAX_NAMES = 100
MAX_DOIS = 20
_MAX_NAME_LENGTH = 50
_MAX_NOTICE_LENGTH = 900  # an import's page keeps 1,000 characters of a notice
_MAX_SETTLED_KEYS = 1000
_MAX_DOI_LENGTH = 100
_NO_DOI = frozenset({"", "n/a", "#n/a", "na", "nan", "none", "null", "no doi", "unknown", "tbd", "tba", "?", "0"})


class UnusedFields:
    """Made for one file. `noun` is what its users call a field, such as "column" or "tag"."""

    def __init__(self, noun: str = "field") -> None:
        self.noun = noun
        self._names: dict[str, None] = {}  # in the order of the file
        self._has_more = False
        self._settled: dict[tuple[frozenset[str], str], set[str]] = {}  # the keys that are used, or named already

    def add(self, names: Iterable[str]) -> None:
        """Those that a record fills, and that the reader did not use."""
        for name in names:
            if name not in self._names and (name := shortened(name, _MAX_NAME_LENGTH)) not in self._names:
                if len(self._names) == MAX_NAMES:
                    self._has_more = True
                    return
                self._names[name] = None

    def add_filled(self, values: Mapping[str, Any], used: frozenset[str], prefix: str = "") -> None:
        """The keys of a JSON object that hold something and are not among `used`, which is a constant."""
        if (settled := self._settled.get((used, prefix))) is None:
            settled = self._settled[used, prefix] = set(used)
        if not settled.issuperset(values):
            found = [key for key, value in values.items() if key not in settled and is_filled(value)]
            self.add(prefix + key for key in found)
            if len(settled) < _MAX_SETTLED_KEYS:
                settled.update(key for key in found[:MAX_NAMES] if len(key) <= _MAX_NAME_LENGTH)

    def after(self, items: Iterator[Item]) -> Iterator[Item]:
        """A file's items and then the notice, also if the file breaks off."""
        try:
            yield from items
        except BadFile:
            yield from self.notices()
            raise
        yield from self.notices()

    def notices(self) -> Iterator[Omission]:
        shown: list[str] = []
        for name in filter(None, self._names):
            if sum(map(len, shown)) + 2 * len(shown) + len(name) > _MAX_NOTICE_LENGTH:
                self._has_more = True
                break
            shown.append(name)
        if shown:
            subject = f"this {self.noun} was" if len(shown) == 1 else f"these {self.noun}s were"
            yield Omission("", f"{subject} not used: {', '.join(shown)}" + " and more" * self._has_more)


class UnreadDois:
    """Made for one file. The first few get a notice each, and the rest are counted."""

    def __init__(self) -> None:
        self._count = 0

    def notices_of(self, place: str, given: list[Identifier], read: list[Identifier]) -> Iterator[Omission]:
        """From a record's identifiers, as its reader gave them and as they are after cleaning."""
        for scheme, text in given:
            if scheme != "doi" or not text or (scheme, text) in read or normalise(scheme, text):
                continue
            if (written := shortened(text, _MAX_DOI_LENGTH)).lower().strip("-–—. ") not in _NO_DOI:
                self._count += 1
                if self._count <= MAX_DOIS:
                    yield Omission(place, f'the DOI "{written}" could not be read, and was left out')

    def notices(self) -> Iterator[Omission]:
        if self._count > MAX_DOIS:
            yield Omission("", f"{counted(self._count - MAX_DOIS, 'more DOI')} could not be read")


def is_filled(value: Any, depth: int = 3) -> bool:
    """0 and false say something. Blanks, NaN, and lists or objects of nothing else do not."""
    if isinstance(value, str):
        return bool(value) and not value.isspace()
    if isinstance(value, list | dict):
        inner = value.values() if isinstance(value, dict) else value
        return any(not depth or is_filled(each, depth - 1) for each in inner)
    return value is not None and value == value


def unused_children(element: Element, used: frozenset[str], prefix: str = "") -> list[str]:
    """The tags of those that hold something."""
    others = (child for child in element if child.tag not in used)
    return [prefix + child.tag for child in others if child.attrib or len(child) or is_filled(child.text)]


def shortened(text: str, length: int) -> str:
    """On one line, and fit for a terminal and a database."""
    line = " ".join("".join(c if c.isprintable() else " " for c in text[: 2 * length]).split())
    return line if len(line) <= length else f"{line[: length - 1]}…"
