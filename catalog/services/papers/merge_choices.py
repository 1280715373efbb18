"""Where two papers differ in what a merged one can have only once, and which of them wins unless a curator chooses."""

from typing import NamedTuple

from catalog.models import Document, Paper

# For each field, what makes a paper's value worth more, in order.
_MERITS = {"title": ("own_title",), "abstract": ("abstract", "text"), "authors": ("authors",)}
FIELDS = tuple(_MERITS)


class Choice(NamedTuple):
    name: str  # one of FIELDS, or what `column_field` gives
    label: str
    own: str  # the kept paper's value, in words
    other: str
    is_taken: bool  # from the other paper


def column_field(column_id: int) -> str:
    return f"column-{column_id}"


def taken_by_default(kept: Paper, absorbed: Paper) -> set[str]:
    """A person's correction wins, then a record over a PDF's first page, and then the kept paper.

    What was typed into a hand-added paper corrects nothing. Authors that are cut short give way to a longer list.
    """
    corrected = absorbed.edited_fields if absorbed.imported_records.exists() else []
    marks = Document.objects.filter(paper__in=[kept, absorbed]).values_list("paper", "filled_fields")
    from_pdfs = {(paper_id, field) for paper_id, fields in marks for field in fields}

    one_is_cut = kept.has_more_authors or absorbed.has_more_authors

    def worth(paper: Paper, field: str, edited: list[str]) -> tuple[int, ...]:
        merits = (bool(getattr(paper, merit)) for merit in _MERITS[field])
        length = len(paper.authors) if field == "authors" and one_is_cut else 0
        return field in edited, *merits, length, (paper.pk, field) not in from_pdfs

    return {field for field in FIELDS if worth(absorbed, field, corrected) > worth(kept, field, kept.edited_fields)}


def has_more_authors(chosen: Paper, *both: Paper) -> bool:
    """Of the chosen paper's list. The other may have the same, and know that it is cut short."""
    if {"authors", "has_more_authors"}.intersection(chosen.edited_fields):
        return chosen.has_more_authors
    return any(paper.has_more_authors and paper.authors == chosen.authors for paper in both)


def choices_of(kept: Paper, absorbed: Paper) -> list[Choice]:
    taken, own, other = taken_by_default(kept, absorbed), _in_words(kept), _in_words(absorbed)
    return [
        Choice(name, label, value, other[name][1], name in taken)
        for name, (label, value) in own.items()
        if name in other and value != other[name][1]
    ]


def _in_words(paper: Paper) -> dict[str, tuple[str, str]]:
    return {
        "title": ("Title", paper.plain_title),
        "abstract": ("Abstract", paper.text.plain if paper.text else ""),
        "authors": (
            "Authors",
            ", ".join(author["name"] for author in paper.authors) + " et al." * paper.has_more_authors,
        ),
        **{
            column_field(cell.column_id): (str(cell.column), cell.value)
            for cell in paper.cells.select_related("column")
        },
    }
