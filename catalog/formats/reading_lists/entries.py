"""One entry of a reading list: its title, authors, venue and links, in whatever order and markup they stand."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from itertools import groupby, pairwise
from urllib.parse import unquote

from msgspec.structs import replace

from catalog.formats import appearances, authors
from catalog.formats.reading_lists import links
from catalog.formats.reading_lists.blocks import MAX_LINE_LENGTH, Line, Span, text_of
from catalog.formats.reading_lists.phrases import are_names, bare, listing_in, without_emoji
from catalog.formats.record import AppearanceEntry, Author, Record
from catalog.text import identifiers
from catalog.text.markup import is_web_address

_GAP = "\x1f"  # where a link or a change of style parts two phrases
_MAX_TITLE_WORDS, _MIN_ABSTRACT_WORDS = 35, 80
_ADDRESS = re.compile(r"https?://[^\s<>\]\x1f]*[^\s<>\]).,;\x1f]")
_FIELD = re.compile(
    r"\W{0,4}(title|authors?|abstract|venue|conference|journal|publisher|published|year|date|paper|pdf|link|code|name"
    r"|keywords?|key|tags?|summary|tl;?dr|notes?|description|institutions?|affiliations?)\W{0,2}[:：]\s*",
    re.IGNORECASE,
)
_END_OF_PHRASE = re.compile(
    r"(?<!\b[A-Z])(?<!\bvs)(?<!\bVs)(?<!\be\.g)(?<!\bi\.e)(?<!\bProc)\.(?: |$)| [-–—|·•]{1,2} |[\[\]\x1f]"
)
_QUOTED = re.compile(r'(?<!\w)["“]([^"“”]{8,300})["”]')
_BADGE = re.compile(r"shields\.io/badge/([^/?]{1,80})-\w+(?:\.svg)?(?:\?|$)")
_IN_SENTENCE = re.compile(r"\b(?:[Oo]ur|[Tt]he|[Tt]his|a|[Ss]ee|in|of|at|to|from|is|by) $")


@dataclass(slots=True)
class Entry:
    record: Record
    is_scholarly: bool = False  # it has an identifier, or a link to a publisher
    has_paper_link: bool = False
    is_marked: bool = False  # its title is a link, bold or quoted
    is_sentence: bool = False  # its link stands in running text
    unused: list[str] = field(default_factory=list)

    @property
    def is_paper(self) -> bool:
        """Whatever stands around it."""
        has_venue = any(listing.venue and listing.year for listing in self.record.listings)
        is_long = len(self.record.title.split()) > 2
        return bool(self.record.title) and (self.has_paper_link or (has_venue and is_long))


def entry_of(written: Sequence[Line]) -> Entry:
    lines = [_joined(line) for line in written]
    entry = Entry(Record())
    title_link = _read_title(entry, lines)
    _read_links(entry, lines, title_link)
    listings: list[AppearanceEntry] = []
    for line in lines:
        listings += _read_line(entry, line)
        badges = (found[1] for span in line if (found := _BADGE.search(unquote(span.image))))
        listings += filter(None, (listing_in(re.sub("[-_]+", " ", badge)) for badge in badges))
    if best := max(listings, key=_rank, default=None):
        years = (listing.year for listing in listings if listing.year)
        entry.record.listings = [replace(best, year=best.year or next(years, None))]
    return entry


def _rank(listing: AppearanceEntry) -> tuple[bool, bool, bool]:
    return listing.venue not in ("", appearances.PREPRINT_SERVER), bool(listing.venue), bool(listing.year)


def _joined(line: Line) -> Line:
    """A span for each link and each run of one style. An address that is written out becomes a link."""
    joined = []
    for (href, style, image), group in groupby(line, lambda s: (s.href, "" if s.href else s.style, s.image)):
        text = without_emoji("".join(span.text for span in group))
        if href or image:
            joined.append(Span("" if _ADDRESS.match(text) else text, href, style, image))
            continue
        end = 0
        for address in _ADDRESS.finditer(text):
            joined += [Span(text[end : address.start()], style=style), Span("", address[0])]
            end = address.end()
        joined.append(Span(text[end:], style=style))
    return joined


def _is_no_title(text: str) -> bool:
    return links.is_label(text) or bool(listing_in(text)) or are_names(re.sub(r"[ ,(]+\d{4}\)?$", "", text[:1000]))


def _flat(line: Line) -> str:
    """Its words without the labels of links, and with a gap around what is set apart."""
    parts = []
    for span in line:
        if span.image or (span.href and links.is_label(span.text)):
            parts.append(_GAP)
        else:
            is_apart = (span.href or span.style) and (listing_in(span.text) or are_names(span.text))
            # A list of authors goes on, where one of them is printed in bold.
            begins, ends = not span.text.startswith(","), not span.text.endswith((", ", " and "))
            parts.append(f"{_GAP * begins}{span.text}{_GAP * ends}" if is_apart else span.text)
    return re.sub(r"[^\S\x1f]+", " ", "".join(parts)).strip(" ")


def _read_title(entry: Entry, lines: list[Line]) -> str:
    """Takes it out of its line, and returns the address that it links to."""
    for index, line in enumerate(lines[:3]):
        text = _flat(line)[:MAX_LINE_LENGTH]
        label = _FIELD.match(text)
        if label and label[1].lower() not in ("title", "paper"):
            continue
        marked = _marked_title(line, text)
        title = marked.text if marked else _plain_title(text[label.end() if label else 0 :])
        linked = next((span for span in line if span.href and not _is_no_title(span.text)), None)
        if not marked and linked and links.is_paper(linked.href) and not title.istitle() and ":" not in title:
            title = linked.text  # a name, and then what the list says of it
        title = _without_tail(" ".join(title.split()))
        title = title if marked else _without_tail(title)  # authors, where a venue stood after them
        if not title or len(title.split()) > _MAX_TITLE_WORDS:
            continue
        before, _, after = text.partition(title)
        entry.record.title, entry.is_marked = title, bool(marked)
        entry.is_sentence = bool(_IN_SENTENCE.search(before)) or any(
            span.href and not span.text.startswith("[") and _IN_SENTENCE.search(previous.text[-10:])
            for previous, span in pairwise(line)
            if not marked
        )
        lines[index] = [
            Span(f"{before}{_GAP}{after}"),
            *(Span(s.text * links.is_label(s.text), s.href, "", s.image) for s in line if s.href or s.image),
        ]
        return marked.href if marked else linked.href if linked and linked.text.strip() in title else ""
    return ""


def _marked_title(line: Line, text: str) -> Span | None:
    spans = [span for span in line if len(span.text.split()) > 1 and not _is_no_title(span.text)]
    spans = [span for span in spans if not _FIELD.fullmatch(span.text) and f"{span.text.strip()}: " not in text]
    long = [span for span in spans if len(span.text.split()) > 2 or span.text.strip().endswith(".")]
    candidates = (
        *(span for span in spans if span.href and links.is_paper(span.href)),
        *(span for span in long if span.style == "bold"),
        *map(Span, _quoted_title(text)),
        *(span for span in long if span.href),
        *(span for span in spans if span.style == "bold" and _plain_title(text).startswith(bare(span.text) + " (")),
    )
    return next(iter(candidates), None)


def _quoted_title(text: str) -> list[str]:
    """Not if the quotation is only a part of the title."""
    if not (quoted := _QUOTED.search(text)) or re.search(r"[^\W\d]{3}:? $", text[: quoted.start()]):
        return []
    following = _END_OF_PHRASE.split(text[quoted.end() :])[0]
    goes_on = re.match(r":| \w", following) and quoted[1][-1] not in ".," and not _is_no_title(following)
    return [] if goes_on else [quoted[1]]


def _plain_title(text: str) -> str:
    for phrase in _END_OF_PHRASE.split(re.sub(r"\bet al\b\.?,?", f"et al{_GAP}", _without_tags(text))):
        phrase = _without_tags(phrase.strip(" ,:"))
        is_long = len(phrase.split()) > 1 or len(re.findall("[\u4e00-\u9fff]", phrase)) > 5
        if is_long and not _is_no_title(_without_tail(phrase)) and not _is_no_title(phrase):
            return phrase
    return ""


def _without_tags(text: str) -> str:
    """Such as "[ICML 2023]", "(2021)" or "[12]" before a title."""
    return re.sub(r"^(?:[ \x1f*,.:–-]{0,9}(?:\[[^\[\]]{0,40}\]|\([^()]{0,40}\)(?![\w-]))){1,6}", "", text)


def _without_tail(title: str) -> str:
    """Without the venue, date or authors that follow it in the same phrase."""
    if (tag := re.match(r"[\[(]([^\])]{1,40})[\])]:? ?", title)) and listing_in(tag[1]):
        title = title[tag.end() :]
    for joint in re.finditer(r"[,.] | ?[(\[]|(?<=[?!]) | by ", title[:600]):
        rest = title[joint.end() :]
        following = re.split(r"[,()\]]", rest, maxsplit=1)[0]
        if joint.start() and (
            listing_in(following) or listing_in(rest) or are_names(rest) or following.endswith("et al")
        ):
            title = title[: joint.start()]
            break
    title = title.strip(" ,;:|*–—-").removesuffix(" (").removesuffix(", in").rstrip(" ,")
    title = title[1:-1] if re.fullmatch(r'["“][^"“”]+["”]', title) else title
    return title if title.endswith("...") else title.rstrip(".,")


def _read_links(entry: Entry, lines: list[Line], title_link: str) -> None:
    record = entry.record
    spans = [Span("", title_link), *(span for line in lines for span in line)]
    schemes: dict[str, str] = {}
    for span in (span for span in spans if is_web_address(span.href)):
        found = identifiers.in_link(span.href)
        if links.is_code(span.href, span.text):
            record.code_links.append(span.href)
        elif span.href != title_link and not (links.is_label(span.text) or listing_in(span.text)):
            entry.unused.append("other links")
        elif any(schemes.setdefault(scheme, value) != value for scheme, value in found):
            entry.unused.append("links to further papers")  # their ids would make two papers one
        elif links.is_paper(span.href, span.text):
            record.links.append(span.href)
            entry.has_paper_link = True
            entry.is_scholarly |= links.is_scholarly(span.href)
        elif span.href == title_link or (not record.links and bare(span.text).lower() in ("link", "url", "html")):
            record.links.append(span.href)
        elif not span.image:
            entry.unused.append(f"{bare(span.text).lower() or 'other'} links")


def _read_line(entry: Entry, line: Line) -> Iterator[AppearanceEntry]:
    record, text = entry.record, _flat(line)
    label = _FIELD.match(text)
    name, text = (label[1].lower(), text[label.end() :]) if label else ("", text)
    if name == "abstract" or (
        not name and not record.abstract and len(text.split()) >= _MIN_ABSTRACT_WORDS and not are_names(text, True)
    ):
        record.abstract = text_of(line)[label.end() if label else 0 :].strip()
        return
    text = text[:MAX_LINE_LENGTH]
    if name.startswith("author"):
        record.authors = _authors(text.replace(_GAP, ""))
        return
    if len(text.split()) < 30 and not entry.is_scholarly:
        dois = re.findall(r"\bdoi: ?(10\.\S+)", text, re.IGNORECASE)
        record.identifiers += [*identifiers.arxiv_in(text), *(("doi", doi) for doi in dois)]
        if record.identifiers:
            entry.is_scholarly = entry.has_paper_link = True
    if name in ("venue", "conference", "journal") and not listing_in(text):
        yield appearances.listing(bare(text.replace(_GAP, "")))
        return
    for phrase in filter(None, map(bare, _END_OF_PHRASE.split(text))):
        yield from _read_phrase(entry, phrase.strip('"“” '), name)


def _read_phrase(entry: Entry, phrase: str, label: str) -> Iterator[AppearanceEntry]:
    if listing := listing_in(phrase):
        yield listing
        return
    for part in filter(None, map(bare, re.split(r"[()]", phrase))):
        pieces = part.split(", ")
        while pieces and (listing := listing_in(", ".join(pieces[-2:])) or listing_in(pieces[-1])):
            del pieces[-2 if listing_in(", ".join(pieces[-2:])) else -1 :]
            yield listing
        while pieces and (listing := listing_in(pieces[0])):
            del pieces[0]
            yield listing
        rest = ", ".join(pieces).removeprefix("by ")
        is_alone = part == phrase or "," in rest or " and " in rest
        if not entry.record.authors and not label and are_names(rest, is_expected=is_alone):
            entry.record.authors = _authors(rest)
        elif len(rest.split()) > 2:
            entry.unused.append(label or "descriptions")


def _authors(names: str) -> list[Author]:
    return authors.authors(re.sub("[*†‡]", "", bare(names)))
