"""The papers and systems that a manuscript already knows of."""

from collections.abc import Collection, Mapping

from django.utils.functional import cached_property

from catalog.formats.manuscript.content import Manuscript
from catalog.models import Paper
from catalog.queries.reports.leaderboard.numbers import Naming, origin_of
from catalog.text.names import name_key, title_key, words
from catalog.text.system_names import NameKind

_LETTERS_OF_A_TELLING_TITLE = 25


class Acknowledged:
    def __init__(self, manuscript: Manuscript, cited: Mapping[int, Paper], itself: Collection[Paper]) -> None:
        self._layout, papers = manuscript.layout, [*cited.values(), *itself]
        self.papers = {paper.pk for paper in papers}
        titles = [manuscript.layout.header.title, *(each.title for each in manuscript.layout.references)]
        self._origins = {*map(title_key, titles), *(origin_of(paper.pk, paper.title_key) for paper in papers)} - {""}

    def has_paper(self, paper: Paper) -> bool:
        return paper.pk in self.papers or self._has_title(paper.title_key)

    def has_system(self, naming: Naming) -> bool:
        """It names it, or cites the paper that it comes from."""
        if self._has_title(naming.origin):
            return True
        if naming.cited_author and naming.cited_author in self._first_authors:  # perhaps under another title
            return True
        return naming.kind == NameKind.NAME and f" {' '.join(words(naming.label))} " in self._text

    def _has_title(self, key: str) -> bool:
        """Anywhere in it, since a list of references is not always read whole."""
        return key in self._origins or (len(key) >= _LETTERS_OF_A_TELLING_TITLE and key in self._letters)

    @cached_property
    def _letters(self) -> str:
        return self._text.replace(" ", "") + name_key(" ".join(each.text for each in self._layout.references))

    @cached_property
    def _first_authors(self) -> set[str]:
        return {name_key(family) for each in self._layout.references for family in each.families[:1]}

    @cached_property
    def _text(self) -> str:
        cells = (cell.text for table in self._layout.tables for cell in table.cells)
        return f" {' '.join(words(' '.join([*(page.text for page in self._layout.pages), *cells])))} "
