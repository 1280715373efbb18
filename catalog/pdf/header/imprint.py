"""The paper's identifiers and where it appeared. A wrong identifier would merge two papers, so doubt means none."""

import re
from collections.abc import Iterable, Iterator, Sequence
from itertools import takewhile

from catalog.pdf.lines import Line, paragraph
from catalog.pdf.pages import Page
from catalog.pdf.spelling import spaced
from catalog.text import identifiers
from catalog.text.venues import known_venue

_STAMP = re.compile(r"arXiv:(\S{9,40}?)v(\d{1,3}) (?:\[[\w.-]+\] )?\d{1,2} [A-Z][a-z]{2} \d{4}")
_DOI = re.compile(r"(?:(?:https?://)?(?:dx\.)?doi\.org/|\bdoi:? ?|Digital Object Identifier:? )(10\.\d{4,9}/\S+)", re.I)
_NOT_A_PAPER = re.compile(
    r"10\.(?:5281|6084|5061|17605|7910|17632|21227|57967|24432|13026|35111|24433|7937)/"  # archives of data and code
    r"|10\.475/|10\.1145/(?:1122445\.1122456|1234567|0000)|.*(?:nnnn|xxxx|\.doi$|0000000)"  # left in from templates
)
_OF_ANOTHER_WORK = re.compile(
    r"\b(?:data ?sets?|data|code|software|supplement\w*|material|earlier|preliminary|previous|extend\w+|extension"
    r"|erratum|corrigendum|correction|original|comment\w*|reply|see|et al)\b",
    re.IGNORECASE,
)
_IMPRINT = re.compile(r"©|copyright|\bISBN\b|\bISSN\b|\bvol\b|\(\d{4}\)|\bACM\b|\bIEEE\b", re.IGNORECASE)
_LEAD_IN = re.compile(
    r"(?:published|accepted|to appear|appearing|appears)(?: as an? \w+ paper| for publication)? (?:at|in|to|by) ", re.I
)
_MEETING = re.compile(r"(?:Proceedings|Findings) of |(?:The )?[\w-]+(?:st|nd|rd|th) .{0,80}(?:Conference|Workshop)")
_NAME_END = re.compile(
    r", pages|,? [Vv]ol(?:\.|ume)? ?\d+[,:( ](?! ?(?:Long|Short))|,? pp\.| \d+ \(\d{4}\)| \(\d\d/|\. |\.$"
)
_SERIES = re.compile(
    r"(?:Proceedings of Machine Learning Research|JMLR: Workshop and Conference Proceedings),? (?:vol ?)?(\d+)"
    r"\S*(?: \d{1,3})?,? \d{4}(.*)"
)
_ACM_LINE = re.compile(r"([A-Z][A-Za-z]{1,9}) ?[’'‘]\d\d, [A-Z][a-z]+\.? [^,]{1,30}, ((?:19|20)\d\d), ")
_OPEN_ACCESS = re.compile(r"This (\w+) paper is the Open Access version")
_YEAR = re.compile(r"(?<![\d–:-])(?:19[5-9]|20[0-4])\d(?![\d–])")
_LONGEST_VENUE = 199


def arxiv_stamp(page: Page) -> tuple[str, int | None]:
    """It runs up the margin, which tells it from a citation."""
    found = _STAMP.search(spaced(word for word in page.words if word.angle))
    arxiv = identifiers.normalise("arxiv", found[1]) if found else None
    return (arxiv, int(found[2])) if found and arxiv else ("", None)


def own_doi(lines: Sequence[Line], height: float) -> str:
    """`lines` are those of the first page, but for its title and abstract."""
    found = set()
    for block in _blocks(takewhile(lambda line: line.text.lower() not in ("references", "bibliography"), lines)):
        for at, line in enumerate(block):
            if (printed := _DOI.search(line.text)) and _is_imprinted(printed, block, at, height):
                found.add(identifiers.normalise("doi", printed[1]) or "")
    own = [doi for doi in found if doi and not _NOT_A_PAPER.match(doi) and not identifiers.names_a_book(("doi", doi))]
    return own[0] if len(own) == 1 else ""


def _is_imprinted(doi: re.Match[str], block: list[Line], at: int, height: float) -> bool:
    """As a publisher prints it: on its own, under a label, or with the copyright or the volume."""
    line = block[at]
    is_in_margin = not 0.1 * height < line.baseline < 0.93 * height
    if doi.end() == len(line.text) and not doi[1][-1].isalnum() and not is_in_margin:
        return False  # the rest may be on the next line
    if doi[0].startswith("Digital") and not doi.start():
        return True
    above, lead = block[at - 1].text if at else "", line.text[: doi.start()]
    is_footnote = any(each.is_raised(each.words[0]) for each in block[max(at - 2, 0) : at + 1])
    if is_footnote or _OF_ANOTHER_WORK.search(f"{above} {lead}"):
        return False
    if lead.strip(": ").lower() in ("", "doi"):
        return not above or line.text.startswith("DOI") or bool(_IMPRINT.search(above))
    return "©" in above + lead or (is_in_margin and bool(_IMPRINT.search(above + lead)))


def venue_and_year(lines: Sequence[Line], title_start: float, height: float) -> tuple[str, int | None]:
    for text in _notices(lines, title_start, height):
        years = set(_YEAR.findall(text))
        if venue := _venue(text):
            return venue, int(years.pop()) if len(years) == 1 else None
    for line in lines:
        found = _ACM_LINE.match(line.text) if line.baseline > 0.75 * height else None
        if found and (known := known_venue(found[1])):
            return known.name, int(found[2])
    return "", None


def _notices(lines: Sequence[Line], title_start: float, height: float) -> Iterator[str]:
    """Each paragraph above the title or at the foot of the page."""
    for block in _blocks(lines):
        if not title_start <= block[0].baseline <= 0.8 * height:
            yield paragraph(line.text for line in block[:4])


def _blocks(lines: Iterable[Line]) -> list[list[Line]]:
    blocks: list[list[Line]] = []
    for line in lines:
        if blocks and line.is_next_after(blocks[-1][-1], 1.45) and abs(line.size - blocks[-1][-1].size) < 0.5:
            blocks[-1].append(line)
        else:
            blocks.append([line])
    return blocks


def _venue(text: str) -> str:
    text = re.sub(r"(?<=\d) (?=(?:st|nd|rd|th) )", "", text[:400])
    if series := _SERIES.match(text):
        known = known_venue(series[2].strip())
        return known.name if known else f"PMLR {series[1]}"
    if notice := _OPEN_ACCESS.match(text):
        text = notice[1]
    elif not _YEAR.search(text) and "AAAI-" not in text and "IJCAI-" not in text:
        return ""
    lead_in = _LEAD_IN.match(text)
    name = _NAME_END.split(text[lead_in.end() if lead_in else 0 :])[0].strip()
    short = name.partition(",")[0]
    is_other_event = re.search(r"workshop|findings|demonstr|student|industry|tutorial", name, re.IGNORECASE)
    if known := known_venue(name) or (None if is_other_event else known_venue(short)):
        return known.name
    return name if _MEETING.match(name) and len(name) <= _LONGEST_VENUE else ""
