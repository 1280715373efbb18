"""The names in BibTeX's author and editor fields."""

from bibtexparser.middlewares.names import parse_single_name_into_parts, split_multiple_persons_names

from catalog.formats import authors
from catalog.formats.et_al import CutList, split_others
from catalog.formats.group_authors import is_group_word
from catalog.formats.latex import from_latex
from catalog.formats.record import Author

_OTHERS = ("others", "et al.", "et al")


def names_in(written: str) -> list[Author]:
    """Before "and others" it is a CutList."""
    written, is_cut = split_others(" ".join(authors.without_homonym_numbers(written).split()))
    names = split_multiple_persons_names(written)
    if len(names) == 1 and (";" in from_latex(written) or written.count(",") > 2) and not written.startswith("{"):
        found = authors.authors(from_latex(written))  # not BibTeX, but people write it
    else:
        initials_last = authors.end_in_initials(names)
        is_cut = is_cut or any(name.lower() in _OTHERS for name in names)  # some lists go on to the last author
        found = [author for name in names if name.lower() not in _OTHERS for author in _named(name, initials_last)]
    return CutList(found) if is_cut else found


def _named(written: str, initials_last: bool) -> list[Author]:
    if "{" not in written:
        printed = from_latex(written)
        are_several = ";" in printed or ("," in printed and (" & " in printed or _is_pubmed_list(printed)))
        return authors.authors(printed) if are_several else [authors.author(printed, initials_last=initials_last)]
    name = parse_single_name_into_parts(written, strict=False)
    whole = from_latex(" ".join(name.first + name.von + name.last + name.jr))
    family = from_latex(" ".join(name.von + name.last))
    return [Author(whole, whole if any(map(is_group_word, whole.split())) else family)]


def _is_pubmed_list(printed: str) -> bool:
    return authors.end_in_initials([part.strip() for part in printed.split(",")])
