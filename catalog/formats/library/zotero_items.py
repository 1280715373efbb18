"""From Zotero's items, with their fields named as Zotero names them, to records. Both of its exports lead here."""

import re
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, field

from catalog.formats import appearances, authors, work_types
from catalog.formats.details import date_parts, iso_date
from catalog.formats.library.notes import notes_of
from catalog.formats.publisher_html import cleaned, without_html
from catalog.formats.record import AppearanceEntry, Author, Item, LooseFiles, Notice, Record, attempt
from catalog.formats.tagged.details import DATED_BY_DAY
from catalog.formats.unused import UnusedFields
from catalog.text import identifiers
from catalog.text.plurals import counted

MAX_EXPORT_SIZE = 500_000_000  # characters. Items refer to later ones, so the whole export is held in memory
TOO_LARGE = f"it is longer than {MAX_EXPORT_SIZE // 10**6} million characters, the limit; export it by collection"

_MAX_NESTING = 20
_WORK_TYPES = {
    "journalArticle": work_types.JOURNAL_ARTICLE,
    "conferencePaper": work_types.CONFERENCE_PAPER,
    "bookSection": work_types.CHAPTER,
    "computerProgram": work_types.SOFTWARE,
    "magazineArticle": "article-magazine",
    "newspaperArticle": "article-newspaper",
    "encyclopediaArticle": "entry-encyclopedia",
    "dictionaryEntry": "entry-dictionary",
    "blogPost": "post-weblog",
    "forumPost": "post",
    "presentation": "speech",
    "artwork": "graphic",
    "case": "legal_case",
    "statute": "legislation",
    "audioRecording": "song",
    **dict.fromkeys(("film", "videoRecording"), "motion_picture"),
    **dict.fromkeys(("podcast", "radioBroadcast", "tvBroadcast"), "broadcast"),
    **dict.fromkeys(("letter", "email", "instantMessage"), "personal_communication"),
}  # the others have the names that CSL has
# Who stands for the authors, in the types that have none.
_MAKERS = (
    *("author", "programmer", "presenter", "inventor", "director", "artist", "cartographer", "podcaster"),
    *("performer", "interviewee", "sponsor", "creator"),
)
_CONTAINERS = (
    *("publicationTitle", "proceedingsTitle", "bookTitle", "websiteTitle", "blogTitle", "forumTitle"),
    *("encyclopediaTitle", "dictionaryTitle"),
)
_PUBLISHERS = ("publisher", "university", "institution", "repository", "company", "distributor")
_GENRES = ("type", "thesisType", "reportType", "genre", "manuscriptType", "presentationType", "websiteType")
_NUMBERS = ("issue", "number", "reportNumber", "archiveID", "patentNumber")
_EXTRA_LINE = re.compile(r"(citation key|bibtex|doi|pmid|arxiv(?: ?id)?|_eprint) ?: ?(.+)", re.IGNORECASE)
# Zotero moves to Extra what an item's type has no field for, and cites it from there.
_DETAIL_IN_EXTRA = re.compile(r"(Publisher|Place|Volume|Issue|Pages|Edition|Series|ISBN|ISSN): (.+)")


@dataclass(slots=True)
class ZoteroItem:
    place: str
    id: str
    type: str
    fields: dict[str, str] = field(default_factory=dict)
    creators: dict[str, list[Author]] = field(default_factory=dict)  # by their role
    tags: list[str] = field(default_factory=list)
    automatic_tags: list[str] = field(default_factory=list)
    notes: list[tuple[str, str]] = field(default_factory=list)  # the id and HTML of each. A note has itself here
    paths: list[str] = field(default_factory=list)
    links: list[str] = field(default_factory=list)
    related: list[str] = field(default_factory=list)  # ids

    def add_creator(self, role: str, given: str, family: str) -> None:
        if given or family:
            self.creators.setdefault(role, []).append(authors.author_of_parts(given, family))


@dataclass(slots=True)
class Collection:
    name: str
    parent: str = ""
    members: list[str] = field(default_factory=list)  # ids


def records(items: list[ZoteroItem], collections: Mapping[str, Collection]) -> Iterator[Item]:
    """`items` are those at the top of the library, without their children."""
    works = {item.id: item for item in items if item.type not in ("note", "attachment", "annotation")}
    for key, collection in collections.items():
        names = _lineage(key, collections)
        for member in works.keys() & collection.members:
            works[member].tags += names
    notes_left = 0
    for item in items:
        if item.type in ("note", "attachment") and any(html.strip() for _, html in item.notes):
            if related := next((works[other] for other in item.related if other in works), None):
                related.notes += item.notes
            else:
                notes_left += 1
    unused = UnusedFields()
    for item in items:
        if item.type not in ("note", "attachment", "annotation"):
            yield attempt(item.place, _record, item)
            unused.add([*(name for name, value in item.fields.items() if value), *item.creators])
    if paths := [path for item in items if item.type == "attachment" for path in item.paths]:
        yield LooseFiles(
            "", f"{counted(len(paths), 'file')} without a parent item: PDFs are read as papers", paths=paths
        )
    if notes_left:
        yield Notice("", f"{counted(notes_left, 'standalone note')} left out, since an annotation needs a paper")
    yield from unused.notices()


def _lineage(key: str, collections: Mapping[str, Collection]) -> list[str]:
    names: list[str] = []
    while key in collections and len(names) < _MAX_NESTING:
        names.insert(0, collections[key].name)
        key = collections[key].parent
    return names


def _take(item: ZoteroItem, *names: str) -> str:
    """The first that is filled. It leaves the item, so that what remains there is what was not used."""
    return next((item.fields.pop(name).strip() for name in names if item.fields.get(name)), "")


def _record(item: ZoteroItem) -> Record:
    extra = _take_extra(item)
    archived = " ".join(item.fields.get(name, "") for name in (*_CONTAINERS, *_NUMBERS))
    preprints = identifiers.arxiv_in(archived) or identifiers.arxiv_in(f"arXiv:{extra.get('arxiv', '')}")
    own_key, older_key = _take(item, "citationKey"), _take(item, "citekey")
    role = next((role for role in _MAKERS if role in item.creators), "")
    # An attached link may be to another paper, and must not lend this one its identifier.
    links = [link for link in item.links if not identifiers.in_link(link)]
    item.fields["attached links to pages of papers"] = "yes" * (len(links) < len(item.links))
    record = Record(
        title=_take(item, "title", "caseName", "nameOfAct", "subject"),
        abstract=_take(item, "abstractNote"),
        authors=item.creators.pop(role, []),
        listings=[_listing(item, bool(preprints))],
        identifiers=[
            ("doi", _take(item, "DOI") or extra.get("doi", "")),
            ("pubmed", _take(item, "PMID") or extra.get("pmid", "")),
            *preprints,
        ],
        links=[_take(item, "url"), *links],
        keywords=item.automatic_tags,
        citation_key=own_key or older_key or extra.get("citation key") or extra.get("bibtex", ""),
        tags=_distinct(item.tags),
        notes=[note for key, html in item.notes for note in notes_of(html, key, is_html=True)],
        attachments=_distinct(item.paths),
    )
    return cleaned(record)


def _distinct(texts: Iterable[str]) -> list[str]:
    return list(dict.fromkeys(filter(None, map(str.strip, texts))))


def _take_extra(item: ZoteroItem) -> dict[str, str]:
    """The lines of Extra that stand for fields."""
    found: dict[str, str] = {}
    others = []
    for line in _take(item, "extra").splitlines():
        if known := _EXTRA_LINE.match(line.strip()):
            name = known[1].lower()
            found.setdefault("arxiv" if name.startswith(("arxiv", "_eprint")) else name, known[2].strip())
        elif (detail := _DETAIL_IN_EXTRA.match(line.strip())) and not item.fields.get(
            name := detail[1] if detail[1].isupper() else detail[1].lower()
        ):
            item.fields[name] = detail[2]
        else:
            others.append(line)
    item.fields["extra"] = "".join(others).strip()
    return found


def _listing(item: ZoteroItem, is_on_arxiv: bool) -> AppearanceEntry:
    work_type = _WORK_TYPES.get(item.type) or work_types.from_csl(item.type) or work_types.OTHER
    container = without_html(_take(item, *_CONTAINERS) or _take(item, "conferenceName", "meetingName"))
    date, publisher, number = _take(item, "date"), _take(item, *_PUBLISHERS), _take(item, *_NUMBERS)
    is_preprint = is_on_arxiv and (work_type == work_types.PREPRINT or publisher.lower() == "arxiv")
    venue = container or (appearances.PREPRINT_SERVER if is_preprint else "")
    listing = appearances.listing(venue, appearances.year_in(date))
    month = date if re.match(r"\d{4}[-/]|.*?[A-Za-z]{3}", date) else ""  # "03/04/2020" may be either
    if listing.venue == appearances.PREPRINT_SERVER:
        return appearances.detailed(listing, work_type=work_types.PREPRINT, month=month)
    is_dated_by_day = work_type in DATED_BY_DAY
    # Zotero notes the day of access for everything, but styles ask for it only where a page may change.
    may_change = is_dated_by_day or work_type in (work_types.SOFTWARE, work_types.DATASET, work_types.OTHER, "post")
    is_by_institution = work_type in (work_types.THESIS, work_types.REPORT)
    return appearances.detailed(
        listing,
        work_type=work_type,
        container=container,
        volume=_take(item, "volume"),
        issue=number,
        pages=_take(item, "pages"),
        month=month,
        day="".join(map(str, date_parts(date)[2:])) if is_dated_by_day else "",
        accessed=iso_date(date_parts(_take(item, "accessDate"))) if may_change else "",
        publisher="" if is_by_institution else publisher,
        institution=publisher if is_by_institution else "",
        address=_take(item, "place"),
        editors=item.creators.pop("editor", []),
        series=_take(item, "series", "seriesTitle"),
        edition=_take(item, "edition", "versionNumber"),
        genre=_take(item, *_GENRES),
        isbn=_take(item, "ISBN"),
        issn=_take(item, "ISSN"),
    )
