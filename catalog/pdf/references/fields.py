"""An entry's authors, year, title and identifiers."""

import re

from catalog.pdf.layout import ReferenceEntry
from catalog.pdf.references.authors import DITTO, Order, are_names, end_of_names, family_names
from catalog.pdf.references.entries import Printed
from catalog.pdf.references.section import YEAR
from catalog.text import identifiers

_DATE = r"((?:1[5-9]|20)\d\d[a-z]?)"
_YEAR_AFTER_NAMES = re.compile(
    rf"(?:(?:^|(?<=[.,;]) ){_DATE}(?: \[\d{{4}}\])?[.:,]| ?\({_DATE}(?:, [\w .–-]{{3,20}})?\)[.:,]?"
    r"| \[?\(?n\. ?d\.\)?\]?\.?) (?!URL|https?:|doi|DOI|ISBN|ISSN|arXiv|pp\.|[\d–, -]+\.?$)"
)
_SENTENCE_IN_NAMES = re.compile(r"\w{3}\. \w|\.: |“")
_CLOSING = r"(?:”|\"|’’|'')"
_QUOTED = re.compile(rf"[,.:] (?:“|\"|‘‘|``)(.{{3,400}}?)(?:[,.]{_CLOSING}|{_CLOSING}(?:[,.]| in | In |$)|(?<=[?!])”)")
_TITLE_END = re.compile(r"[.?!][”’\"]?(?= |$)|(?<=[a-z])\.(?=In |arXiv)")
_ABBREVIATION = re.compile(r"(?:\b(?:vs|v\.s|e\.g|i\.e|Mr|Mrs|Dr|St|[Nn]o|[Vv]ol|et al|[A-Za-z]\.[A-Za-z])|\. ?\.)$")
_DECIMALS = re.compile(r"\d\d?[:. ]")
_SOURCE = re.compile(
    r"In[: ]|in:? (?:[A-Z]|proc)|(?i:arxiv|biorxiv|corr\b|https? ?:|www\.|url\b|doi\b|abs/|preprint|pages?\b)"
    r"|pp\.|[Vv]olume|Proc(?:eedings|\.)|Journal|Transactions|Advances in|Technical [Rr]eport|\(?\d{4}\)?\.?$"
)
_AFTER_TITLE = re.compile(
    rf",(?: [A-Z][a-z]+\.?(?: \d\d?)?)? {_DATE}$| \({_DATE}\)$|, (?:volume|vol\.|pages?|pp\.|chapter) \d.*"
    r"|,? \(?(?:https? ?:|arXiv[: ]|URL ).*|, [Ii]n:? (?:Proc|Advances).*|, in: .*"
)
_NEXT_FIELD = re.compile(r", (?=[A-Z\d]|in:? [A-Z]|arXiv)")  # where commas part the fields
_LINK = re.compile(r"https?:\S+|\b10\.\d{4,9}/\S+|(?:[Aa]ccessed|[Rr]etrieved|[Vv]isited)[^.]{0,30}")
_DOI = re.compile(r"(?<![\d.])10\.\d{4,9}/\S+")
_ARXIV_PATH = re.compile(r"\babs/(\d{4}\.\d{4,5})")
_LONGEST_TITLE = 400


def parse_entry(entry: Printed, order: Order, families_before: tuple[str, ...]) -> ReferenceEntry:
    text = entry.text
    names, year, title = _names_year_and_title(entry, order)
    source = _LINK.sub("", text[len(names) :].replace(title, "", 1))
    years = re.findall(rf"[( ]{_DATE}\)", source) or YEAR.findall(source) or [""]
    return ReferenceEntry(
        text=text,
        label=entry.label,
        title=title if len(title) <= _LONGEST_TITLE else "",
        families=families_before if DITTO.match(text) else family_names(names, order),
        year=year or years[-1],
        arxiv=_arxiv(text),
        doi=_doi(text),
    )


def _arxiv(text: str) -> str:
    if path := _ARXIV_PATH.search(text):
        return identifiers.normalise("arxiv", path[1]) or ""
    return dict(identifiers.arxiv_in(text)).get("arxiv", "")


def _doi(text: str) -> str:
    if not (found := _DOI.search(text)):
        return ""
    return identifiers.normalise("doi", found[0] if "(" in found[0] else found[0].rstrip(".,;)]")) or ""


def _names_year_and_title(entry: Printed, order: Order) -> tuple[str, str, str]:
    """The year is given only where it follows the names."""
    text = entry.text
    if (date := _YEAR_AFTER_NAMES.search(text)) and _follows_names(date):
        rest = text[date.end() :]
        quoted = _QUOTED.match(f". {rest}")
        is_whole = quoted and (quoted[0][-1] in ",." or _is_source(rest[quoted.end() - 1 :], entry))
        return text[: date.start()], date[1] or date[2] or "", quoted[1] if quoted and is_whole else _title(rest, entry)
    end = ditto.end() if (ditto := DITTO.match(text)) else end_of_names(text, order)
    if (quoted := _QUOTED.search(text)) and (ditto or are_names(text[: quoted.start()])):
        is_after_comma = quoted[0][0] == "," and not _SENTENCE_IN_NAMES.search(text, 0, quoted.start())
        if is_after_comma or (quoted.start() < end + 2 and _is_source(text[quoted.end() + 1 :], entry)):
            return text[: quoted.start()], "", quoted[1]
    names, rest = text[:end], text[end:]
    is_sentence = len(names.split()) > 5 and not are_names(" ".join(names.split()[:2]))
    if not ditto and not are_names(names) and (is_sentence or _SOURCE.match(rest)):
        return "", "", _title(text, entry)
    title = _title(rest, entry)
    return names, "", _NEXT_FIELD.split(title)[0] if names.endswith(", ") else title


def _follows_names(date: re.Match[str]) -> bool:
    """Rather than the names, the title and the journal. A stray full stop may stand among the names."""
    before = date.string[: date.start()]
    is_own_sentence = before.endswith(".") and date[0].endswith(". ") and not date[2]
    if not _SENTENCE_IN_NAMES.search(before):
        return is_own_sentence or bool(DITTO.fullmatch(before + " ")) or are_names(before)
    names = before.replace(" and ", ", ").split(", ")
    return is_own_sentence and all(are_names(name) and len(name.split()) < 5 for name in names)


def _title(text: str, entry: Printed) -> str:
    """The first sentence of the text. A question, or an abbreviation, may be followed by more."""
    text = text[: 2 * _LONGEST_TITLE]
    for end in _TITLE_END.finditer(text):
        title, rest = text[: end.start()], text[end.end() :].lstrip()
        is_stop = end[0][0] == "."
        is_parted_number = title[-1:].isdigit() and _DECIMALS.match(rest)  # as Google Scholar spells "2. 0"
        goes_on = is_parted_number or _ABBREVIATION.search(title[-8:]) or rest[:1].islower() or rest[:1] == "."
        is_ended = is_stop and not goes_on
        if not rest or is_ended or _is_source(rest, entry):
            text = title + (end[0][1:] if is_stop else end[0])
            break
    return "" if text.startswith(("http", "URL ", "www.")) else _AFTER_TITLE.sub("", text).strip(" ,")


def _is_source(text: str, entry: Printed) -> bool:
    return bool(_SOURCE.match(text)) or text.startswith(entry.source_starts)
