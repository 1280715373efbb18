"""Whether a record is about a paper: yes, no, or a person should look. docs/identity.md gives the rules in words."""

import re
from collections.abc import Iterable
from dataclasses import dataclass

from catalog.formats.entries import ImportEntry
from catalog.models import DoubtfulPair
from catalog.services.importing.known_papers import KnownPaper
from catalog.text.blocking import likeness, link_key
from catalog.text.corrected_titles import is_corrected_title
from catalog.text.identifiers import names_a_book
from catalog.text.names import words

Reason = DoubtfulPair.Reason

_NEARLY_THE_SAME = 0.8
_SIMILAR = 0.55
_UNRELATED = 0.15
_WORDS_OF_A_WHOLE_TITLE = 6
_WORDS_OF_A_TELLING_TITLE = 3
# Titles that a series uses again and again, often with the same editors.
_FRONT_MATTER = re.compile(
    r"(?:.*: ?)?(?:preface|foreword|editorial|introduction|front ?matter|back ?matter|(?:table of )?contents"
    r"|errat(?:um|a)|corrigendum|correction|(?:author |subject )?index|books? (?:received|reviews?)|briefly noted"
    r"|announcements?|letters? to the editors?|obituary|acknowledge?ments?|reply|response|discussion|rejoinder"
    r"|untitled|withdrawn|retracted|title page|keynote|invited talk|abstracts|call for papers)\W*",
    re.IGNORECASE,
)


@dataclass(frozen=True, slots=True)
class Verdict:
    known: KnownPaper
    doubt: str = ""  # a Reason; empty if they are the same paper
    strength: float = 0
    is_by_identifier: bool = False


def is_front_matter(plain_title: str) -> bool:
    return bool(_FRONT_MATTER.fullmatch(plain_title))


def judge(entry: ImportEntry, known: KnownPaper) -> Verdict | None:
    if entry.public_id in known.public_ids:
        return Verdict(known, strength=4, is_by_identifier=True)
    alike = _likeness(entry, known)
    is_same_title = entry.title_key in known.title_keys
    shared = {(row.scheme, row.value) for row in known.identifiers}.intersection(entry.record.identifiers)
    if shared and (is_same_title or not all(map(names_a_book, shared))):
        if _all_else_differs(entry, known, alike):
            return Verdict(known, Reason.SHARED_IDENTIFIER, 2)
        return Verdict(known, strength=2 + is_same_title, is_by_identifier=True)
    if _is_corrected_entry(entry, known, alike):
        return Verdict(known, strength=1.5)
    if is_same_title:
        doubt = _doubt_about_title(entry, known, alike)
    elif entry.title_key and not known.came_untitled:
        doubt = None if alike < _NEARLY_THE_SAME else Reason.SAME_ABSTRACT if alike == 1 else Reason.SIMILAR_ABSTRACT
    else:
        doubt = _doubt_without_title(entry, known, alike)
    if doubt == "" and entry.public_id and known.is_in_this_file:  # two papers in the catalog that was exported
        doubt = Reason.OTHER_EDITION if is_same_title else Reason.SIMILAR_ABSTRACT
    return None if doubt is None else Verdict(known, doubt, (alike + is_same_title) / 2)


def is_enough_for_a_pdf(entry: ImportEntry, verdict: Verdict) -> bool:
    """A first page can be misread, so where either side comes from one, its title or its abstract will do."""
    known = verdict.known
    if not (entry.pdf or known.filled_by_pdfs - {"venue"}) or entry.public_id:
        return False
    theirs = {row.value for row in known.identifiers if row.scheme == "arxiv"}
    if theirs and entry.record.first_identifiers.get("arxiv", min(theirs)) not in theirs:
        return False
    alike = _likeness(entry, known)
    if verdict.doubt == Reason.TITLE_ALONE:
        are_at_odds = entry.plain_abstract and known.paper.abstract and alike < _UNRELATED
        return len(words(entry.plain_title)) >= _WORDS_OF_A_TELLING_TITLE and not are_at_odds
    if verdict.doubt == Reason.OTHER_AUTHORS:
        return alike >= _SIMILAR
    return verdict.doubt in (Reason.SAME_ABSTRACT, Reason.SIMILAR_ABSTRACT) and alike >= _NEARLY_THE_SAME


def _is_corrected_entry(entry: ImportEntry, known: KnownPaper, alike: float) -> bool:
    """In a later export of a library. A key alone proves nothing, since "smith2020deep" fits many papers."""
    record = entry.record
    if record.citation_key.lower() not in known.citation_keys or known.is_in_this_file or entry.public_id:
        return False
    schemes = {scheme for scheme, _ in record.identifiers}
    if any(row.scheme in schemes for row in known.identifiers) or is_front_matter(entry.plain_title):
        return False
    if record.authors and known.paper.authors and _share_of_authors(entry, known) <= 0.5:
        return False
    if entry.plain_abstract and known.paper.abstract and alike < _UNRELATED:
        return False
    if entry.title_key in known.title_keys or alike >= _NEARLY_THE_SAME:
        return True
    years = {at.year for at in record.listings} & {at.year for at in known.appearances}
    return bool(years) and is_corrected_title(entry.plain_title, known.paper.own_title)


def _doubt_about_title(entry: ImportEntry, known: KnownPaper, alike: float) -> str | None:
    if is_front_matter(entry.plain_title):
        return "" if alike == 1 and entry.fingerprint else None
    if alike >= _NEARLY_THE_SAME or _share_a_link(entry, known):
        return ""
    if not (entry.record.authors and known.paper.authors):
        return Reason.TITLE_ALONE
    if _share_of_authors(entry, known) <= 0.5:
        return Reason.OTHER_AUTHORS
    return Reason.OTHER_EDITION if _may_be_a_series(entry, known) else ""


def _doubt_without_title(entry: ImportEntry, known: KnownPaper, alike: float) -> str | None:
    is_bare = not (entry.title_key or entry.has_text) or not (known.title_keys or known.texts)
    if alike == 1 or (is_bare and _share_a_link(entry, known)):
        return ""
    # Whoever lists two wordings in one file may well mean two papers.
    are_neighbours = known.is_in_this_file and not entry.title_key and known.came_untitled
    if alike >= _NEARLY_THE_SAME and not are_neighbours:
        return ""
    return Reason.SIMILAR_ABSTRACT if alike >= _SIMILAR else None


def _likeness(entry: ImportEntry, known: KnownPaper) -> float:
    if entry.fingerprint and any(text.fingerprint == entry.fingerprint for text in known.texts):
        return 1
    abstracts = (words(text.plain) for text in known.texts if not text.is_summary)
    return max((likeness(entry.words, other) for other in abstracts if len(other) > 2), default=0)


def _all_else_differs(entry: ImportEntry, known: KnownPaper, alike: float) -> bool:
    """A link pasted into the wrong row must not make one paper overwrite another."""
    titles = words(entry.plain_title), words(known.paper.own_title)
    if not all(titles) or max(alike, likeness(["", *titles[0]], ["", *titles[1]])) >= _UNRELATED:
        return False
    if entry.record.authors and known.paper.authors:
        return _share_of_authors(entry, known) == 0
    # Between two files a paper may have been renamed. One list would not give it under two whole titles.
    return known.is_in_this_file and min(map(len, titles)) >= _WORDS_OF_A_WHOLE_TITLE


def _may_be_a_series(entry: ImportEntry, known: KnownPaper) -> bool:
    """A column that its author wrote more than once: under a short title years apart, or twice in one journal."""
    years = [(ours.year, at.year) for ours in entry.record.listings for at in known.appearances]
    gaps = [abs(ours - theirs) for ours, theirs in years if ours and theirs]
    if len(entry.plain_title.split()) <= 2 and min(gaps, default=0) > 2:
        return True
    has_acl_ids = any(s == "acl" for s, _ in entry.record.identifiers) and any(
        i.scheme == "acl" for i in known.identifiers
    )
    return has_acl_ids and known.is_in_this_file


def _share_a_link(entry: ImportEntry, known: KnownPaper) -> bool:
    return not set(map(link_key, entry.record.links)).isdisjoint(map(link_key, known.paper.links))


def _share_of_authors(entry: ImportEntry, known: KnownPaper) -> float:
    """Of the shorter list: lists get cut short, papers gain authors, and files differ on which name is the family's."""
    ours = [(author.name, author.family) for author in entry.record.authors]
    theirs = [(author["name"], author["family"]) for author in known.paper.authors]
    shorter, longer = sorted((ours, theirs), key=len)
    families, all_names = _words_of(family for _, family in longer), _words_of(name for name, _ in longer)
    found = sum(
        bool(_words_of([family]) & families) or (len(parts := _words_of([name])) > 1 and parts <= all_names)
        for name, family in shorter
    )
    return found / len(shorter)


def _words_of(names: Iterable[str]) -> set[str]:
    return {word for name in names for word in words(name) if len(word) > 1} - {"van", "von", "der", "de", "la", "al"}
