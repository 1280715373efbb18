"""A library's notes become annotations. Each remembers what it was in the library, so that none comes twice."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass, field
from enum import Enum, auto
from functools import cached_property

from django.contrib.auth.models import User

from catalog.formats.record import Note, Notice
from catalog.index.ids import among
from catalog.models import Annotation
from catalog.services.history import Changes
from catalog.services.importing.removed_parts import removed_from
from catalog.services.importing.team_work import People
from catalog.text.names import digest, words
from catalog.text.plurals import counted

STAND_IN = "imported-notes"

_ALIKE = 0.7  # the share of the shorter note's words that the other has too
_MIN_WORDS = 3
_MAX_COMPARED = 100


class Fate(Enum):
    ADDED = auto()
    UPDATED = auto()
    KNOWN = auto()
    REMOVED = auto()
    EDITED_HERE = auto()


@dataclass(eq=False)
class _Earlier:
    """An annotation that a note may be. It has no id if it was deleted."""

    row: Annotation
    is_own: bool

    @cached_property
    def words(self) -> set[str]:
        return set(words(self.row.imported_as.get("text", "")))

    @property
    def digests(self) -> list[str]:
        return [*self.row.imported_as.get("digests", ()), _digest(self.row.body)]


@dataclass
class NoteImporter:
    """For one run. Without an `author`, the notes are those of the account called `name`."""

    changes: Changes
    author: User | None
    name: str
    are_private: bool
    fates: Counter[Fate] = field(default_factory=Counter)
    _met: set[int] = field(
        default_factory=set
    )  # annotations that are a note of this run, and so no other's old wording

    def apply(self, notes: Mapping[int, list[Note]]) -> dict[int, list[Fate]]:
        """Both are by paper."""
        self.author = self.author or User.objects.filter(username=self.name).first()
        earlier = self._earlier(notes)
        new: list[Annotation] = []
        fates = {pk: list(self._of_paper(pk, own, earlier[pk], new)) for pk, own in notes.items()}
        if new:
            self.changes.create_each(new)
        self._met.update(row.pk for row in new)
        self.fates.update(fate for each in fates.values() for fate in each)
        return fates

    def _earlier(self, notes: Mapping[int, list[Note]]) -> dict[int, list[_Earlier]]:
        rows = list(Annotation.seen_by(self.author).filter(paper__in=among(notes)))
        for pk, removed in removed_from(Annotation, notes.keys()).items():
            for values in removed:
                kept = {name: values[name] for name in ("body", "author_id", "is_private") if name in values}
                rows.append(Annotation(paper_id=pk, imported_as=values.get("imported_as", {}), **kept))
        found = defaultdict(list)
        for row in rows:
            is_own = bool(self.author and row.author_id == self.author.pk)
            if is_own and not row.imported_as and self.author and self.author.username == STAND_IN:
                # It came by way of JSON Lines, which has only its text. This account writes nothing itself.
                row.imported_as = _imported_as(Note(row.body), [])
            if is_own or not row.is_private:
                found[row.paper_id].append(_Earlier(row, is_own))
        return found

    def _of_paper(self, pk: int, notes: list[Note], earlier: list[_Earlier], new: list[Annotation]) -> Iterator[Fate]:
        by_digest = {known: each for each in reversed(earlier) for known in each.digests}
        changed = []
        free = dict.fromkeys(each for each in earlier if each.row.imported_as and each.row.pk not in self._met)
        for known, note in {_digest(note.body): note for note in notes}.items():
            if same := by_digest.get(known):
                free.pop(same, None)
                self._met.update([same.row.pk] if same.row.pk else [])
                yield Fate.KNOWN if same.row.pk else Fate.REMOVED
            else:
                changed.append(note)
        candidates = list(free)[:_MAX_COMPARED]
        # All keys first, or a new note could take the place of one that it only resembles.
        former: dict[Note, _Earlier] = {}
        finders: tuple[Callable[[Note, list[_Earlier]], _Earlier | None], ...] = (_with_its_key, _most_alike)
        for find in finders:
            for note in changed:
                if note not in former and (found := find(note, candidates)):
                    former[note] = found
                    candidates.remove(found)
        for note in changed:
            if note in former:
                yield self._update(former[note].row, note, former[note].is_own)
            else:
                new.append(self._new(pk, note))
                yield Fate.ADDED

    def _new(self, paper_id: int, note: Note) -> Annotation:
        self.author = self.author or People().named(self.name)
        return Annotation(
            paper_id=paper_id,
            author_id=getattr(self.author, "pk", 0),
            body=note.body,
            quote=note.quote,
            is_private=self.are_private,
            imported_as=_imported_as(note, []),
        )

    def _update(self, row: Annotation, note: Note, is_own: bool) -> Fate:
        if not row.pk:
            return Fate.REMOVED
        self._met.add(row.pk)
        # What stands under another's name is theirs to change, and a private import publishes nothing.
        if row.body != row.imported_as["text"] or not is_own or (self.are_private and not row.is_private):
            return Fate.EDITED_HERE
        self.changes.update(row, body=note.body, imported_as=_imported_as(note, row.imported_as["digests"]))
        return Fate.UPDATED

    def notice(self) -> Notice | None:
        if not self.fates:
            return None
        said = {
            Fate.ADDED: "new",
            Fate.UPDATED: "with a newer text",
            Fate.KNOWN: "here already",
            Fate.REMOVED: "deleted here and kept out",
            Fate.EDITED_HERE: "changed in the library but kept as written here",
        }
        counts = ", ".join(f"{self.fates[fate]:,} {text}" for fate, text in said.items() if self.fates[fate])
        text = f"{counted(self.fates.total(), 'note')}: {counts}"
        if not (self.fates[Fate.ADDED] and self.author):
            return Notice("", text)
        name = self.author.get_username()
        text += f". New notes become annotations by {name}"
        text += "" if self.author.is_active else ", a stand-in account that cannot sign in"
        if self.are_private:
            return Notice("", f"{text}. They are private: only {name} sees them")
        text += ". The whole team sees them, and so does anyone else who can read the catalog"
        return Notice("", text + ("; --notes-by names another account" if name == STAND_IN else ""), text)


def _digest(body: str) -> str:
    """The same for a note in two formats, of which one has lost its emphasis and lists."""
    return digest("".join(c for c in body if not c.isspace() and c not in "*_\\`>-").encode())


def _imported_as(note: Note, earlier_digests: list[str]) -> dict[str, object]:
    """Earlier wordings count too, so that an old export never undoes a newer one."""
    return {"key": note.key, "text": note.body, "digests": [*earlier_digests, _digest(note.body)]}


def _with_its_key(note: Note, candidates: list[_Earlier]) -> _Earlier | None:
    """Two people's libraries use the same keys."""
    return next((each for each in candidates if each.is_own and note.key == each.row.imported_as["key"] != ""), None)


def _most_alike(note: Note, candidates: list[_Earlier]) -> _Earlier | None:
    own = set(words(note.body)) if candidates else set()

    def likeness(other: _Earlier) -> float:
        if (former := other.row.imported_as["text"]) and note.body.startswith(former):  # it was continued
            return 1
        return len(own & other.words) / max(min(len(own), len(other.words)), _MIN_WORDS, len(own) / 4)

    best = max(candidates, key=likeness, default=None)
    return best if best and likeness(best) >= _ALIKE else None
