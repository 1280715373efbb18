"""The headings above an entry, and what they say of it."""

import re
from dataclasses import dataclass

from catalog.formats.reading_lists.phrases import listing_in, without_emoji
from catalog.formats.record import AppearanceEntry

_MAX_TAG_LENGTH = 100
_NUMBERING = re.compile(r"^(?:\d{1,2}(?:\.\d{1,2}){0,4}[.):]?|[IVX]{1,4}\.|[A-Z]\.(?:\d{1,2})?) ")
_ABOUT_THE_LIST = re.compile(
    r"(?:table of )?contents?|toc|(?:how to )?contribut(?:e|ing|ions?|ors?)(?: guide\w*)?|licen[cs]e|citations?"
    r"|acknowledge?ments?|cite(?: us)?|(?:latest |recent )?(?:news|updates?)|what.s new|change ?log|star history"
    r"|contact(?: us)?|to ?do|installation|usage",
    re.IGNORECASE,
)
_OF_OTHER_THINGS = re.compile(
    r"\b(?:tools|toolkits?|toolbox(?:es)?|librar(?:y|ies)|frameworks|software|blogs?|posts|courses?|tutorials?|talks"
    r"|videos|lectures?|slides|podcasts?|books|projects|repos|repositories|resources|lists|links|workshops|conferences"
    r"|competitions|people|researchers|communit(?:y|ies))$|^(?:blogs?|tutorials|courses|tools and)\b",
    re.IGNORECASE,
)
_SAYS_NOTHING = re.compile(
    r"(?:(?:the|all|awesome|full|main|research) )?(?:papers?(?: ?lists?)?|list of papers|reading list|publications)",
    re.IGNORECASE,
)


@dataclass(frozen=True, slots=True)
class Section:
    headings: tuple[tuple[int, str], ...] = ()  # each with its level, from the top

    def under(self, level: int, heading: str) -> "Section":
        """The section that this heading begins. An empty one only ends those before it."""
        heading = re.sub(r"\[?\(?(?:back to top|↑)\)?\]?", "", without_emoji(heading[:300]), flags=re.IGNORECASE)
        heading = _NUMBERING.sub("", " ".join(heading.split())).strip(" :#^|-")
        above = [each for each in self.headings if each[0] < level]
        return Section((*above, (level, heading)) if heading else tuple(above))

    @property
    def tags(self) -> list[str]:
        names = (name for _, name in self.headings if len(name) <= _MAX_TAG_LENGTH)
        return [name for name in names if not _SAYS_NOTHING.fullmatch(name) and not _ABOUT_THE_LIST.fullmatch(name)]

    @property
    def is_about_the_list(self) -> bool:
        """Only by its own heading, since many lists put all their sections under "Contents"."""
        return any(_ABOUT_THE_LIST.fullmatch(name) for _, name in self.headings[-1:])

    @property
    def is_of_other_things(self) -> bool:
        return any(_OF_OTHER_THINGS.search(name) and "paper" not in name.lower() for _, name in self.headings[-1:])

    @property
    def listing(self) -> AppearanceEntry:
        """From headings such as "2023" and "ICLR 2024 Papers"."""
        found = [each for _, name in self.headings if (each := listing_in(re.sub(r" [Pp]apers$", "", name)))]
        year = next((each.year for each in reversed(found) if each.year), None)
        return AppearanceEntry(next((each.venue for each in reversed(found) if each.venue and year), ""), year)
