"""The papers and systems that a manuscript already knows of."""

from collections.abc import Collection, Mapping

from django.utils.functional import cached_property

from catalog.formats.manuscript.content import Manuscript
from catalog.models import Paper
from catalog.queries.reports.leaderboard.numbers import Naming, origin_of
from catalog.text.names import name_key, title_key, words
from catalog.text.system_names import NameKind


class Acknowledged:
    def __init__(self, manuscript: Manuscript, cited: Mapping[int, Paper], itself: Collection[Paper]) -> None:
        self._layout, papers = manuscript.layout, [*cited.values(), *itself]
        self.papers = {paper.pk for paper in papers}
        titles = [manuscript.layout.header.title, *(each.title for each in manuscript.layout.references)]
        self._origins = {*map(title_key, titles), *(origin_of(paper.pk, paper.title_key) for paper in papers)} - {""}

    def has_system(self, naming: Naming) -> bool:
        """It names it, or cites the paper that it comes from."""
        if naming.origin in self._origins or (naming.origin and naming.origin in self._bibliography):
            return True
        if naming.cited_author and naming.cited_author in self._first_authors:  # perhaps under another title
            return True
        return naming.kind == NameKind.NAME and f" {' '.join(words(naming.label))} " in self._text

    @cached_property
    def _bibliography(self) -> str:
        """For the references whose title was not told from the rest."""
        return " ".join(name_key(each.text) for each in self._layout.references)

    @cached_property
    def _first_authors(self) -> set[str]:
        return {name_key(family) for each in self._layout.references for family in each.families[:1]}

    @cached_property
    def _text(self) -> str:
        cells = (cell.text for table in self._layout.tables for cell in table.cells)
        return f" {' '.join(words(' '.join([*(page.text for page in self._layout.pages), *cells])))} "
