"""What is found in a paper's tables. Rows and columns are those of catalog.pdf.layout."""

from typing import Literal

from msgspec import Struct

TableKind = Literal["results", "ablation", "other"]


class FoundTableResult(Struct, frozen=True, gc=False):
    """Whatever is in doubt is empty."""

    row: int
    column: int
    value: float
    written: str  # the main number as printed, without ± or marks
    part: int = 0  # which number of its cell it is, as in "78.1 / 86.2"
    error: str = ""  # what follows the ±
    unit: str = ""  # if the cell prints one
    system: str = ""  # without its citation
    is_own: bool = False  # the paper's own method, or a variant of it
    benchmark: str = ""  # the vocabulary's spelling if it has one, else the paper's. Empty for an average of several
    metric: str = ""
    condition: str = ""  # what else tells it from its neighbours: split, backbone, size, shots
    is_ablation: bool = False  # a row that takes a part from the paper's method
    reference: int | None = None  # which of the layout's references its system is cited with


class FoundTable(Struct, frozen=True):
    kind: TableKind = "other"
    results: tuple[FoundTableResult, ...] = ()
    systems_are_columns: bool = False


class TableFindings(Struct, frozen=True):
    tables: tuple[FoundTable, ...] = ()  # one for each of the layout's
    own_methods: tuple[str, ...] = ()  # the main one first
    spellings: dict[str, tuple[str, ...]] = {}  # the paper's own, by the benchmark of the results
