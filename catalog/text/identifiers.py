"""DOIs and arXiv, OpenReview and ACL Anthology ids, in the one spelling under which they are stored."""

import re
from urllib.parse import quote, unquote

MAX_LENGTH = 300

Identifier = tuple[str, str]  # scheme and value

_ARXIV = r"(\d{2}(?:0[1-9]|1[0-2])\.\d{4,5}|[a-z-]{2,20}(?:\.[A-Za-z]{2})?/\d{7})(?:v\d+)?(?!\d)"
_ACL = r"(\d{4}\.[a-z0-9]+-[a-z0-9]+\.\d+|[a-z]\d{2}-\d{4})(?!\d)"
_DOI = r"(10\.\d{4,9}/\S+)"

_BARE = {
    "doi": re.compile(rf"(?:doi:?\s*)?{_DOI}", re.IGNORECASE),
    "arxiv": re.compile(rf"(?:arxiv:\s*|abs/)?{_ARXIV}(?:\s*\[[\w.-]+\])?", re.IGNORECASE),
    "openreview": re.compile(r"([\w-]{6,30})", re.ASCII),
    "acl": re.compile(_ACL, re.IGNORECASE),
}
_HOST = r"(?:https?://)?(?:[\w-]+\.)?"
_IN_LINK = {
    "doi": re.compile(
        rf"(?:{_HOST}doi\.org/|https?://[^/]+/(?:doi(?:/abs|/full|/e?pdf)?|article|chapter)/)(10\.\d{{4,9}}/[^\s?#]+)",
        re.IGNORECASE,
    ),
    "arxiv": re.compile(rf"{_HOST}arxiv\.org/(?:abs|pdf|html)/{_ARXIV}", re.IGNORECASE),
    "openreview": re.compile(rf"{_HOST}openreview\.net/(?:forum|pdf|attachment)\?(?:[^#]*&)?id=([\w-]{{6,30}})", re.I),
    "acl": re.compile(rf"{_HOST}(?:aclanthology\.org|aclweb\.org/anthology)/{_ACL}", re.IGNORECASE),
}
_IN_DOI = {"arxiv": re.compile(rf"10\.48550/arxiv\.{_ARXIV}"), "acl": re.compile(rf"10\.(?:18653|3115)/v1/{_ACL}")}
_URLS = {
    "doi": "https://doi.org/",
    "arxiv": "https://arxiv.org/abs/",
    "openreview": "https://openreview.net/forum?id=",
    "acl": "https://aclanthology.org/",
}
SCHEMES = tuple(_URLS)


def normalise(scheme: str, text: str) -> str | None:
    """The identifier in `text`, which may be a link. None if there is none, as with "n/a"."""
    text = text.strip()
    found = _BARE[scheme].fullmatch(text) or _IN_LINK[scheme].match(unquote(text))
    return _spelling(scheme, found[1]) if found else None


def in_link(link: str) -> list[Identifier]:
    link = unquote(link.strip())
    for scheme, pattern in _IN_LINK.items():
        if (found := pattern.match(link)) and (value := _spelling(scheme, found[1])):
            return with_implied((scheme, value))
    return []


def with_implied(identifier: Identifier) -> list[Identifier]:
    """arXiv's and the ACL Anthology's DOIs spell out their own ids."""
    scheme, value = identifier
    if scheme == "doi":
        for implied, pattern in _IN_DOI.items():
            if (found := pattern.fullmatch(value)) and (spelling := _spelling(implied, found[1])):
                return [identifier, (implied, spelling)]
    return [identifier]


def url(scheme: str, value: str) -> str:
    return _URLS[scheme] + quote(value)


def _spelling(scheme: str, value: str) -> str | None:
    if len(value) > MAX_LENGTH or not value.isprintable():
        return None
    match scheme:
        case "doi":
            return value.lower().replace("\\_", "_").rstrip(".,;/")
        case "arxiv":
            return re.sub(r"\.[a-z]{2}/", "/", value.lower())  # math.GT/0309136 is math/0309136
        case "acl":
            return value.lower() if value[0].isdigit() else value.upper()
    return value
