"""Which of the catalog's papers a manuscript's references mean, and which are the manuscript itself."""

import re
from collections.abc import Collection, Iterable

from catalog.batching import batches
from catalog.formats.manuscript.content import Manuscript
from catalog.models import BlockingKey, Identifier, Paper, Reference
from catalog.pdf.layout import ReferenceEntry
from catalog.queries.audit.keys import papers_by_key
from catalog.queries.audit.titles import TitleKeys, is_nearly, papers_by_title_key
from catalog.queries.papers.citations import WORDS_OF_A_TELLING_TITLE, cited_papers
from catalog.text import identifiers
from catalog.text.blocking import blocking_keys_of, likeness
from catalog.text.names import title_key, words
from catalog.text.storable import storable

# Shares of pairs of neighbouring words.
_SIMILAR, _UNRELATED = 0.55, 0.15
_WORDS_OF_A_PLAIN_TITLE = 3  # enough where it is exact, and no author speaks against it
_YEARS_TO_PUBLICATION = 3
_MAX_ENTRY_LENGTH, _MAX_ABSTRACT_WORDS = 2000, 1000
_BATCH_SIZE = 5000
_END_OF_A_PART = re.compile(r'\.\s|[“”"]')
_PARTICLES = frozenset({"van", "von", "der", "den", "de", "la", "al", "et", "jr", "others"})


def cited_in(manuscript: Manuscript) -> dict[int, Paper]:
    """By the index of each reference that means one."""
    entries = dict(enumerate(manuscript.layout.references))
    cited = {at: paper for at, paper in _by_identifier_or_title(entries).items() if not _is_other(entries[at], paper)}
    cited |= _by_other_identifier({at: entry for at, entry in entries.items() if at not in cited})
    cited |= _by_key({at: key for at, key in enumerate(manuscript.keys) if at not in cited}, entries)
    cited |= _by_near_title({at: entry for at, entry in entries.items() if at not in cited})
    return dict(sorted(cited.items()))


def copies_of(manuscript: Manuscript, cited: Collection[Paper] = ()) -> list[Paper]:
    """The manuscript itself, as a preprint or another version. It would agree with all its own numbers.

    A paper that is only like it, and that it cites, is earlier work.
    """
    header = manuscript.layout.header
    families = tuple(parts[-1] for name in header.authors if (parts := words(name)) and "anonymous" not in parts)
    entry = ReferenceEntry("", title=header.title, families=families, arxiv=header.arxiv, doi=header.doi)
    abstract = words(header.abstract)[:_MAX_ABSTRACT_WORDS]
    key = title_key(header.title)
    blocked = BlockingKey.objects.filter(key__in=blocking_keys_of(abstract, (), is_untitled=True)).values("paper_id")
    candidates = {
        *Paper.objects.filter(pk__in=blocked).select_related("text"),
        *(paper for papers in papers_by_title_key({key} - {""}).values() for paper in papers),
    }
    copies, like_it = set(_by_identifier_or_title({0: entry}).values()), set(_by_near_title({0: entry}).values())
    for paper in candidates:
        alike = likeness(abstract, words(paper.text.plain)) if paper.text and paper.abstract and abstract else None
        is_titled_so = bool(key) and key in (paper.title_key, paper.former_title_key)
        if is_titled_so and (alike is None or alike >= _UNRELATED):
            copies.add(paper)
        elif (alike or 0) >= _SIMILAR:
            like_it.add(paper)
    return sorted(copies | like_it.difference(cited), key=lambda paper: paper.pk)


def _by_identifier_or_title(entries: dict[int, ReferenceEntry]) -> dict[int, Paper]:
    """As for the references of the catalog's own papers. These rows are never saved."""
    return cited_papers(
        Reference(
            pk=at,
            title=entry.title,
            title_key=title_key(entry.title),
            first_author=entry.families[0] if entry.families else "",
            arxiv=storable(entry.arxiv),
            doi=storable(entry.doi),
        )
        for at, entry in entries.items()
    )


def _by_other_identifier(entries: dict[int, ReferenceEntry]) -> dict[int, Paper]:
    """One that a link holds, as to OpenReview, or that a DOI spells out."""
    held = {at: _identifiers_of(entry) for at, entry in entries.items()}
    papers = {
        (row.scheme, row.value): row.paper
        for batch in batches({value for each in held.values() for _, value in each}, _BATCH_SIZE)
        for row in Identifier.objects.filter(value__in=batch).select_related("paper")
    }
    found = ((at, papers[each]) for at in held for each in held[at] if each in papers)
    return {at: paper for at, paper in found if not _is_other(entries[at], paper)}


def _identifiers_of(entry: ReferenceEntry) -> list[identifiers.Identifier]:
    links = (word.rstrip(".,") for word in storable(entry.text[:_MAX_ENTRY_LENGTH]).split() if "/" in word)
    found = [each for link in links for each in identifiers.in_link(link)]
    return found + (identifiers.with_implied(("doi", storable(entry.doi))) if entry.doi else [])


def _by_key(keys: dict[int, str], entries: dict[int, ReferenceEntry]) -> dict[int, Paper]:
    """A key such as "smith2020deep" fits many papers, so whatever else the entry says must fit too."""
    papers = papers_by_key(keys.values())
    found = ((at, papers.get(key.lower())) for at, key in keys.items())
    return {at: paper for at, paper in found if paper and _fits_key(entries[at], paper)}


def _fits_key(entry: ReferenceEntry, paper: Paper) -> bool:
    if _has_other_identifier(entry, paper) or _shares_an_author(entry.families, paper) is False:
        return False
    if not (entry.title and paper.own_title):
        return _fits_year(entry, paper)
    ours, theirs = words(entry.title), words(paper.own_title)
    has_other_number = any(character.isdigit() for word in set(ours) ^ set(theirs) for character in word)
    return is_nearly(entry.title, paper.own_title) or (likeness(ours, theirs) >= _SIMILAR and not has_other_number)


def _by_near_title(entries: dict[int, ReferenceEntry]) -> dict[int, Paper]:
    """Where two papers fit, neither is taken."""
    if not entries:
        return {}
    known = TitleKeys([title_key(entry.title) for entry in entries.values()])
    parts = {at: {key for key in _keys_of_parts(entry) if key in known} for at, entry in entries.items()}
    keys = {at: known.near(title_key(entry.title)) | parts[at] for at, entry in entries.items()}
    titled = papers_by_title_key({key for each in keys.values() for key in each})
    found = {}
    for at, entry in entries.items():
        candidates = {paper for key in keys[at] for paper in titled.get(key, ())}
        fitting = [paper for paper in candidates if _fits_title(entry, paper, parts[at])]
        if len(fitting) == 1:
            found[at] = fitting[0]
    return found


def _keys_of_parts(entry: ReferenceEntry) -> list[str]:
    """Of whatever in it may be the title, which is not always told from the authors or the venue."""
    parts = _END_OF_A_PART.split(entry.text[:_MAX_ENTRY_LENGTH])
    return [title_key(part) for part in parts if len(words(part)) >= _WORDS_OF_A_PLAIN_TITLE]


def _fits_title(entry: ReferenceEntry, paper: Paper, parts: set[str]) -> bool:
    length = len(words(paper.own_title))
    if paper.title_key == title_key(entry.title):
        shares = _shares_an_author(entry.families, paper)
        return shares or (shares is None and length >= _WORDS_OF_A_PLAIN_TITLE)
    if paper.title_key in parts:
        shares = _shares_an_author([entry.text[:_MAX_ENTRY_LENGTH]], paper, first=1)
    elif is_nearly(entry.title, paper.own_title):
        shares = _shares_an_author(entry.families[:1], paper, first=2)
        length = min(length, len(words(entry.title)))
    else:
        return False
    is_enough = shares or (shares is None and length >= WORDS_OF_A_TELLING_TITLE)
    return is_enough and _fits_year(entry, paper) and not _has_other_identifier(entry, paper)


def _is_other(entry: ReferenceEntry, paper: Paper) -> bool:
    """An identifier that was mistyped, or pasted from another entry, leads to a paper with nothing in common."""
    ours, theirs = words(entry.title), words(paper.own_title)
    if not (ours and theirs) or title_key(entry.title) in (paper.title_key, paper.former_title_key):
        return False
    return likeness(["", *ours], ["", *theirs]) < _UNRELATED and _shares_an_author(entry.families, paper) is False


def _shares_an_author(families: Iterable[str], paper: Paper, first: int | None = None) -> bool | None:
    """None if either side names none."""
    ours, theirs = _name_words(families), _name_words(each["family"] or each["name"] for each in paper.authors[:first])
    return bool(ours & theirs) if ours and theirs else None


def _name_words(names: Iterable[str]) -> set[str]:
    return {word for name in names for word in words(name) if len(word) > 1} - _PARTICLES


def _fits_year(entry: ReferenceEntry, paper: Paper) -> bool:
    year = entry.year[:4]
    return not (year.isdecimal() and paper.year) or abs(int(year) - paper.year) <= _YEARS_TO_PUBLICATION


def _has_other_identifier(entry: ReferenceEntry, paper: Paper) -> bool:
    """Only arXiv's tells papers apart: a preprint, the proceedings and a journal each give a DOI."""
    if not entry.arxiv:
        return False
    theirs = set(paper.identifiers.filter(scheme="arxiv").values_list("value", flat=True))
    return bool(theirs) and entry.arxiv not in theirs
