"""An entry's authors, year, title and identifiers."""

import re

from catalog.pdf.layout import ReferenceEntry
from catalog.pdf.references.authors import Order, are_names, end_of_names, family_names
from catalog.pdf.references.entries import Printed
from catalog.pdf.references.section import YEAR
from catalog.text import identifiers

_DATE = r"((?:1[5-9]|20)\d\d[a-z]?)"
_YEAR_AFTER_NAMES = re.compile(
    rf"(?:(?:^|(?<=[.,]) ){_DATE}(?: \[\d{{4}}\])?[.:,]| ?\({_DATE}(?:, [\w .–-]{{3,20}})?\)[.:,]?| \[?\(?n\. ?d\.\)?\]?\.?) "
    r"(?!URL|https?:|doi|DOI|ISBN|ISSN|arXiv|pp\.|\d+[–-]\d+\.?$)"
)
_SENTENCE_IN_NAMES = re.compile(r"\w{3}\. \w|\.: |“")
_QUOTED = re.compile(
    r"[,.:] (?:“|\"|‘‘|``)(.{3,400}?)(?:[,.](?:”|\"|’’|'')|(?:”|\"|’’|'')(?:[,.]| in | In |$)|(?<=[?!])”)"
)
_TITLE_END = re.compile(r"[.?!][”’\"]?(?= |$)|(?<=[a-z])\.(?=In |arXiv)")
_ABBREVIATION = re.compile(r"(?:\b(?:vs|v\.s|e\.g|i\.e|Mr|Mrs|Dr|St|[Nn]o|[Vv]ol|et al|[A-Za-z]\.[A-Za-z])|\. ?\.)$")
_SOURCE = re.compile(
    r"In[: ]|in:? (?:[A-Z]|proc)|(?i:arxiv|biorxiv|corr\b|https?:|www\.|url\b|doi\b|abs/|preprint|pages?\b|pp\.|volume)"
    r"|Proc(?:eedings|\.)|Journal|Transactions|Advances in|Technical [Rr]eport|\(?\d{4}\)?\.?$"
)
_AFTER_TITLE = re.compile(
    rf",(?: [A-Z][a-z]+\.?)? {_DATE}$| \({_DATE}\)$|, (?:volume|vol\.|pages?|pp\.|chapter) \d.*|,? \(?(?:https?:|arXiv[: ]|URL ).*"
    r"|, [Ii]n:? (?:Proc|Advances).*|, in: .*"
)
_LINK = re.compile(r"https?:\S+|\b10\.\d{4,9}/\S+|(?:[Aa]ccessed|[Rr]etrieved|[Vv]isited)[^.]{0,30}")
_DOI = re.compile(r"(?<![\d.])10\.\d{4,9}/\S+")
_ARXIV_PATH = re.compile(r"\babs/(\d{4}\.\d{4,5})")
_LONGEST_TITLE = 400


def parse_entry(entry: Printed, order: Order) -> ReferenceEntry:
    text = entry.text
    names, year, title = _names_year_and_title(entry, order)
    years = YEAR.findall(_LINK.sub("", text[len(names) :].replace(title, "", 1)))
    found = _DOI.search(text)
    doi = (
        identifiers.normalise("doi", found[0].rstrip(".,;") if "(" in found[0] else found[0].rstrip(".,;)]"))
        if found
        else ""
    )
    path = _ARXIV_PATH.search(text)
    arxiv = dict(identifiers.arxiv_in(text)).get("arxiv") or (path and identifiers.normalise("arxiv", path[1]))
    return ReferenceEntry(
        text=text,
        label=entry.label,
        title=title if len(title) <= _LONGEST_TITLE else "",
        families=family_names(names, order),
        year=year or (years[-1] if years else ""),
        arxiv=arxiv or "",
        doi=doi or "",
    )


def _names_year_and_title(entry: Printed, order: Order) -> tuple[str, str, str]:
    """The year is given only where it follows the names."""
    text = entry.text
    if date := _YEAR_AFTER_NAMES.search(text):
        names, rest = text[: date.start()], text[date.end() :]
        is_own_sentence = names.endswith(".") and date[0].endswith(". ") and not date[2]
        has_title = _SENTENCE_IN_NAMES.search(names)
        if (not has_title and (is_own_sentence or are_names(names))) or (is_own_sentence and are_names(names)):
            quoted = _QUOTED.match(f". {rest}")
            is_whole = quoted and (quoted[0][-1] in ",." or _is_source(rest[quoted.end() - 1 :], entry))
            return names, date[1] or date[2] or "", quoted[1] if quoted and is_whole else _title(rest, entry)
    end = end_of_names(text, order)
    if (quoted := _QUOTED.search(text)) and are_names(names := text[: quoted.start()]):
        is_after_comma = quoted[0][0] == "," and not _SENTENCE_IN_NAMES.search(names)
        if is_after_comma or (quoted.start() < end + 2 and _is_source(text[quoted.end() + 1 :], entry)):
            return names, "", quoted[1]
    names, rest = text[:end], text[end:]
    if not are_names(names) and (len(names.split()) > 5 or _SOURCE.match(rest)):  # it begins with its title
        return "", "", _title(text, entry)
    title = _title(rest, entry)
    if names.endswith(", "):
        title = _up_to_source(title)
    return names, "", title


def _title(text: str, entry: Printed) -> str:
    """The first sentence of the text. A question, or an abbreviation, may be followed by more."""
    text = text[: 2 * _LONGEST_TITLE]
    for end in _TITLE_END.finditer(text):
        title, rest = text[: end.start()], text[end.end() :].lstrip()
        is_stop = end[0][0] == "."
        is_ended = is_stop and not _ABBREVIATION.search(title[-8:]) and not rest[:1].islower() and rest[:1] != "."
        if not rest or is_ended or _is_source(rest, entry):
            text = title + (end[0][1:] if is_stop else end[0])
            break
    return "" if text.startswith(("http", "URL ", "www.")) else _AFTER_TITLE.sub("", text).strip(" ,")


def _is_source(text: str, entry: Printed) -> bool:
    return bool(_SOURCE.match(text)) or text.startswith(tuple(filter(None, entry.italics)))


def _up_to_source(text: str) -> str:
    """Where commas part the fields, the title ends at the first that a capital or a number follows."""
    return re.split(r", (?=[A-Z\d]|in: |arXiv)", text)[0]
