"""DOIs and the ids of arXiv, OpenReview and other indexes, in the one spelling under which they are stored."""

import re
from urllib.parse import quote, unquote

MAX_LENGTH = 300

Identifier = tuple[str, str]  # scheme and value

# Ids without an archive began in April 2007.
_ARXIV = (
    r"((?!0[0-6]|070[1-3])\d{2}(?:0[1-9]|1[0-2])\.\d{4,5}|[a-z-]{2,20}(?:\.(?!org/|com/|net/)[A-Za-z-]{2,20})?/\d{7})"
    r"(?:v\d+)?(?!\d)"
)
_ARXIV_PAGE = (
    r"(?:arxiv\.org/(?:abs|pdf|html)|(?:huggingface|hf)\.co/papers|alphaxiv\.org/(?:abs|pdf|overview|resources))/"
)
_ACL = r"(\d{4}\.[a-z0-9]+-[a-z0-9]+\.\d+|[a-z]\d{2}-\d{4})(?!\d)"
_DOI = r"(10\.\d{4,9}/\S+)"

_BARE = {
    "doi": re.compile(rf"(?:doi:?\s*)?{_DOI}", re.IGNORECASE),
    "arxiv": re.compile(rf"(?:arxiv:\s*|abs/)?{_ARXIV}(?:\s*\[[\w.-]+\])?", re.IGNORECASE),
    "openreview": re.compile(r"(?![A-Za-z][a-z]*$)([\w-]{6,30})", re.ASCII),  # not a word, such as "pending"
    "acl": re.compile(_ACL, re.IGNORECASE),
    "pubmed": re.compile(r"([1-9]\d{2,8})", re.ASCII),
    "openalex": re.compile(r"(W\d{4,12})", re.ASCII),
    "semantic_scholar": re.compile(r"([0-9a-f]{40}|CorpusID:[1-9]\d{0,11})", re.ASCII),
    "papers_with_code": re.compile(r"([a-z0-9][a-z0-9_-]{3,200})"),
}
_HOST = r"(?:https?://)?(?:[\w-]+\.)?"
_IN_LINK = {
    "doi": re.compile(
        rf"(?:{_HOST}doi\.(?:acm\.|ieeecomputersociety\.)?org/|https?://[^/]+/(?:doi(?:/abs|/full|/e?pdf)?|article|chapter)/)(10\.\d{{4,9}}/[^\s?#]+)",
        re.IGNORECASE,
    ),
    "arxiv": re.compile(rf"{_HOST}(?:ar5iv\.labs\.)?{_ARXIV_PAGE}{_ARXIV}", re.IGNORECASE),
    "openreview": re.compile(rf"{_HOST}openreview\.net/(?:forum|pdf|attachment)\?(?:[^#]*&)?id=([\w-]{{6,30}})", re.I),
    "acl": re.compile(rf"{_HOST}(?:aclanthology\.org|aclweb\.org/anthology)/(?:[A-Z]/[A-Z]\d\d/)?{_ACL}", re.I),
    "pubmed": re.compile(rf"{_HOST}ncbi\.nlm\.nih\.gov/(?:pubmed/)?([1-9]\d{{2,8}})/?$"),
    "openalex": re.compile(rf"{_HOST}openalex\.org/(?:works/)?(W\d{{4,12}})$"),
    "semantic_scholar": re.compile(rf"{_HOST}semanticscholar\.org/paper/(?:[^/]+/)?([0-9a-f]{{40}})"),
    "papers_with_code": re.compile(rf"{_HOST}paperswithcode\.com/paper/([a-z0-9][a-z0-9_-]{{3,200}})/?$"),
}
# Most links are none of these, and one search says so.
_MAY_HOLD_IDENTIFIER = re.compile(
    r"/10\.|arxiv|alphaxiv|\.co/papers|openreview|anthology|ncbi|openalex|semanticscholar|paperswithcode"
)
_ARXIV_IN_WORDS = re.compile(rf"\b(?:arxiv|corr)\b[^\d]{{0,30}}?(?<![a-z-]){_ARXIV}", re.IGNORECASE)
_IN_DOI = {"arxiv": re.compile(rf"10\.48550/arxiv\.{_ARXIV}"), "acl": re.compile(rf"10\.(?:18653|3115)/v1/{_ACL}")}
_URLS = {
    "doi": "https://doi.org/",
    "arxiv": "https://arxiv.org/abs/",
    "openreview": "https://openreview.net/forum?id=",
    "acl": "https://aclanthology.org/",
    "pubmed": "https://pubmed.ncbi.nlm.nih.gov/",
    "openalex": "https://openalex.org/",
    "semantic_scholar": "https://www.semanticscholar.org/paper/",
    "papers_with_code": "https://paperswithcode.com/paper/",
}
SCHEMES = tuple(_URLS)


def normalise(scheme: str, text: str) -> str | None:
    """The identifier in `text`, which may be a link. None if there is none, as with "n/a"."""
    text = text.strip().replace(" _", "_")  # cut there, a chapter's DOI would be that of its whole book
    found = _BARE[scheme].fullmatch(text) or _IN_LINK[scheme].match(unquote(text))
    return _spelling(scheme, found[1]) if found else None


def in_link(link: str) -> list[Identifier]:
    link = unquote(link.strip()).replace(" _", "_")
    if not _MAY_HOLD_IDENTIFIER.search(link.lower()):
        return []
    for scheme, pattern in _IN_LINK.items():
        if (found := pattern.match(link)) and (value := _spelling(scheme, found[1])):
            return with_implied((scheme, value))
    return []


def arxiv_in(words: str) -> list[Identifier]:
    """From "arXiv preprint arXiv:1603.07285" and the like, which citations give as their journal."""
    found = _ARXIV_IN_WORDS.search(words)
    return [("arxiv", value)] if found and (value := _spelling("arxiv", found[1])) else []


def with_implied(identifier: Identifier) -> list[Identifier]:
    """arXiv's and the ACL Anthology's DOIs spell out their own ids."""
    scheme, value = identifier
    if scheme == "doi":
        for implied, pattern in _IN_DOI.items():
            if (found := pattern.fullmatch(value)) and (spelling := _spelling(implied, found[1])):
                return [identifier, (implied, spelling)]
    return [identifier]


def names_a_book(identifier: Identifier) -> bool:
    """A DOI that is only an ISBN, which files give to each of the book's chapters."""
    return identifier[0] == "doi" and bool(re.fullmatch(r"10\.\d+/97[89](?:-?\d){10}", identifier[1]))


def url(scheme: str, value: str) -> str:
    if scheme == "semantic_scholar" and value.startswith("CorpusID:"):
        return f"https://api.semanticscholar.org/{quote(value, safe=':')}"
    return _URLS[scheme] + quote(value)


def _spelling(scheme: str, value: str) -> str | None:
    if len(value) > MAX_LENGTH or not value.isprintable():
        return None
    match scheme:
        case "doi":
            return value.lower().replace("\\_", "_").rstrip(".,;/}").removesuffix(".pdf")
        case "arxiv":
            return re.sub(r"\.[a-z-]+/", "/", value.lower())  # math.GT/0309136 is math/0309136
        case "acl":
            return value.lower() if value[0].isdigit() else value.upper()
    return value
