"""A reference's values by what they mean, and which of its tags nobody asked for."""

from collections.abc import Iterable, Mapping

# The tags of each field, in the order in which they are preferred. records.py and details.py name the fields.
Table = Mapping[str, tuple[str, ...]]


def table(**tags: str) -> Table:
    return {field: tuple(names.split()) for field, names in tags.items()}


class Fields:
    def __init__(self, values: Iterable[tuple[str, str]], tags: Table) -> None:
        """`values` are tags with their text, in the order of the file. A text keeps its line ends."""
        self.in_order: list[tuple[str, str]] = []
        self.tags = tags
        self._by_tag: dict[str, list[str]] = {}
        self._used: set[str] = set()
        for tag, text in values:
            self.add(tag, text)

    def add(self, tag: str, text: str) -> None:
        if text := text.strip():
            self.in_order.append((tag, text))
            self._by_tag.setdefault(tag, []).append(text)

    @property
    def unused(self) -> list[str]:
        return [tag for tag in self._by_tag if tag not in self._used]

    def peek(self, tag: str) -> list[str]:
        """Its values, without counting it as used."""
        return self._by_tag.get(tag, [])

    def use(self, *tags: str) -> None:
        self._used.update(tags)

    def of(self, tag: str) -> list[str]:
        self.use(tag)
        return self.peek(tag)

    def retag(self, **tags: str) -> None:
        """For a reference whose type gives some tags another meaning."""
        self.tags = {**self.tags, **table(**tags)}

    def filled(self, field: str) -> list[str]:
        """Those of its tags that the reference has."""
        return [tag for tag in self.tags.get(field, ()) if tag in self._by_tag]

    def values(self, field: str) -> list[str]:
        """Those of its first filled tag. A tag that only repeats them counts as used too."""
        if not (tags := self.filled(field)):
            return []
        values = self._by_tag[tags[0]]
        self.use(*(tag for tag in tags if self._by_tag[tag] == values))
        return values

    def lines(self, field: str) -> list[str]:
        return lines_of(self.values(field))

    def all_lines(self, field: str) -> list[str]:
        """Of all its tags."""
        return lines_of(value for tag in self.filled(field) for value in self.of(tag))

    def text(self, field: str) -> str:
        return " ".join(dict.fromkeys(self.lines(field)))

    def first(self, field: str) -> str:
        return "".join(self.values(field)[:1]).replace("\n", " ")


def lines_of(values: Iterable[str]) -> list[str]:
    return [line for value in values for line in value.split("\n") if line]
