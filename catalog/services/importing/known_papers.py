from dataclasses import dataclass, field

from catalog.models import Appearance, Document, Identifier, MergedPaper, Paper, TextVersion


@dataclass(eq=False, slots=True)
class KnownPaper:
    """A paper, stored or about to be, with what identifies it."""

    paper: Paper
    identifiers: list[Identifier] = field(default_factory=list)
    appearances: list[Appearance] = field(default_factory=list)
    texts: list[TextVersion] = field(default_factory=list)
    merged: list[MergedPaper] = field(default_factory=list)
    is_in_this_file: bool = False  # an earlier record of the file that is being read is about it
    filled_by_pdfs: set[str] = field(default_factory=set)  # the fields that were only read off a first page
    digests: set[str] = field(default_factory=set)  # of its PDFs
    citation_keys: set[str] = field(default_factory=set)  # in lower case; only those that the records at hand have

    def add_pdf(self, document: Document) -> None:
        self.digests.add(document.sha256)
        self.filled_by_pdfs.update(document.filled_fields)

    @property
    def public_ids(self) -> list[str]:
        return [self.paper.public_id, *(former.public_id for former in self.merged)]

    @property
    def title_keys(self) -> list[str]:
        own = [] if self.paper.title_is_provisional else [self.paper.title_key]
        return list(filter(None, [*own, self.paper.former_title_key, *(former.title_key for former in self.merged)]))

    @property
    def came_untitled(self) -> bool:
        """A title that a person made up says nothing against the one in a file."""
        return not self.title_keys or self.paper.former_title_key == ""
