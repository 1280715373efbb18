from dataclasses import dataclass
from typing import Literal

from catalog.models import Paper

Kind = Literal[
    "differs",
    "agrees",
    "unchecked",
    "stronger",
    "contradicted",
    "not-reproduced",
    "published",
    "related",
    "not-in-catalog",
]


@dataclass(frozen=True)
class Finding:
    kind: Kind
    message: str  # plain text that can be read alone
    key: str | None = None  # by which the LaTeX cites the paper
    paper: Paper | None = None  # of the catalog
    url: str = ""  # the path of the source: a cell, a claim or a paper
    is_checked: bool | None = None  # by a person. None if there is no source
    place: str = ""  # in the manuscript
    system: str = ""
    benchmark: str = ""
    metric: str = ""
    written: str = ""  # the manuscript's number, as printed
    value: float | None = None
    catalog_written: str = ""
    catalog_value: float | None = None
    catalog_place: str = ""  # such as "Table 2, page 6"
    setting: str = ""  # of the catalog's number
    reason: str = ""  # why it cannot be checked
