"""What a file holds and an import passes over: filled fields that no reader used, and DOIs that cannot be read."""

from collections.abc import Iterable, Iterator

from catalog.formats.record import Omission

MAX_NAMES = 60
_MAX_NAME_LENGTH = 50
_MAX_NOTICE_LENGTH = 900  # an import's page keeps 1,000 characters of a notice


class UnusedFields:
    """Made for one file. `noun` is what its users call a field, such as "column" or "tag"."""

    def __init__(self, noun: str = "field") -> None:
        self.noun = noun
        self._names: dict[str, None] = {}  # in the order of the file
        self._has_more = False

    def add(self, names: Iterable[str]) -> None:
        """Those that a record fills, and that the reader did not use."""
        for name in names:
            if name not in self._names and (name := shortened(name, _MAX_NAME_LENGTH)) not in self._names:
                if len(self._names) == MAX_NAMES:
                    self._has_more = True
                    return
                self._names[name] = None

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


def shortened(text: str, length: int) -> str:
    """On one line, and fit for a terminal and a database."""
    line = " ".join("".join(c if c.isprintable() else " " for c in text[: 2 * length]).split())
    return line if len(line) <= length else f"{line[: length - 1]}…"
