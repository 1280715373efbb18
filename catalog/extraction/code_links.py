"""The addresses at which a paper says that its code can be found."""

import re
from collections.abc import Iterator

from catalog.text.markup import StyledText

_CODE_HOSTS = r"(?:www\.)?(?:github\.com|gitlab\.com|bitbucket\.org|codeberg\.org|gitee\.com|anonymous\.4open\.science)"
_REPOSITORY = re.compile(rf"https?://{_CODE_HOSTS}/\w", re.IGNORECASE)
_BARE_ADDRESS = re.compile(
    rf"(?<![\w./@-])(?:{_CODE_HOSTS}/\w|[\w-]{{1,60}}\.github\.io\b|huggingface\.co/\w)[\w./~#%+-]{{0,300}}",
    re.IGNORECASE,
)
# Every such address has one of these, which are much quicker to search for.
_HOST_ENDING = re.compile(r"\.(?:co|org|science|io)", re.IGNORECASE)
_SPEAKS_OF_CODE = re.compile(
    r"\b(?:codes?|codebase|implementations?|software|library|package|toolkit|toolbox|repo|repository|scripts)\b",
    re.IGNORECASE,
)
_LOOK_BEHIND = 160


def find_code_links(abstract: StyledText) -> list[str]:
    """A repository always counts; any other address, such as a project page, only if it is announced as code."""
    links, previous_end = [], 0
    for start, end, address in sorted(_addresses(abstract)):
        if start < previous_end:
            continue
        lead_in = abstract.plain[max(previous_end, start - _LOOK_BEHIND) : start].rpartition(". ")[2]
        label = abstract.plain[start:end]
        if _REPOSITORY.match(address) or _SPEAKS_OF_CODE.search(lead_in if "/" in label else f"{lead_in} {label}"):
            links.append(address)
        previous_end = end
    return list(dict.fromkeys(links))


def _addresses(abstract: StyledText) -> Iterator[tuple[int, int, str]]:
    links = {style.start: style for style in abstract.styles if style.kind == "link"}
    for link in links.values():
        yield link.start, link.end, link.value
    if not _HOST_ENDING.search(abstract.plain):
        return
    for bare in _BARE_ADDRESS.finditer(abstract.plain):
        if bare.start() not in links:
            address = bare[0].rstrip(".-")
            yield bare.start(), bare.start() + len(address), f"https://{address}"
