"""What is read from a PDF. It passes between processes, and a table's cells are stored as they are here."""

from msgspec import Struct

# Left, top, right and bottom, in points from the top left of the page as it is shown.
Box = tuple[float, float, float, float]


class BadPdf(Exception):
    """The file cannot be read. The message gives the cause."""


class Header(Struct, frozen=True):
    """What the first page says of the paper. Whatever was not found is empty."""

    title: str = ""
    authors: tuple[str, ...] = ()
    abstract: str = ""
    arxiv: str = ""  # from the stamp in the margin, without its version
    arxiv_version: int | None = None
    doi: str = ""  # the paper's own
    venue: str = ""  # as a line such as "Proceedings of ..." names it
    year: int | None = None


class PageText(Struct, frozen=True):
    number: int  # from 1
    width: float
    height: float
    text: str  # in reading order, with the words that a line's end broke made whole


class TableCell(Struct, frozen=True, array_like=True, gc=False):
    """Rows and columns count from 0. Empty cells are left out."""

    row: int
    column: int
    text: str  # without its marks. A ± and its number stay
    box: Box
    row_span: int = 1
    column_span: int = 1  # a heading over a group of rows spans every column
    marks: str = ""  # superscripts such as † and *
    is_bold: bool = False
    is_underlined: bool = False


class Table(Struct, frozen=True):
    number: str  # as printed: "2", "A.1", "IV"
    page: int
    caption: str  # without "Table 2:"
    box: Box  # of the cells
    cells: tuple[TableCell, ...] = ()  # row by row. None for a table that is a picture
    header_rows: int = 0
    rules_above: tuple[int, ...] = ()  # the rows of the body that a rule or a gap parts from the one before
    section: str = ""  # the heading of the text that speaks of it, or else that it stands under
    # Rows of the body that name the columns anew, as the header of part (b) does. The caption of a part is a heading
    # right above its header, so that of part (a) is row 0, and one of the header rows.
    later_header_rows: tuple[int, ...] = ()


class ReferenceEntry(Struct, frozen=True):
    text: str
    label: str = ""  # by which the paper cites it, if that is no author and year: "12", "SKFH17"
    title: str = ""
    families: tuple[str, ...] = ()  # of its authors
    year: str = ""  # with its letter, as in "2017b"
    arxiv: str = ""
    doi: str = ""


class Layout(Struct, frozen=True):
    pages: tuple[PageText, ...]
    header: Header = Header()
    tables: tuple[Table, ...] = ()
    references: tuple[ReferenceEntry, ...] = ()
    faults: tuple[str, ...] = ()  # a line for each of those three that could not be read

    @property
    def is_scan(self) -> bool:
        """It has next to no text of its own."""
        return sum(len(page.text) for page in self.pages) < 20 * len(self.pages)
