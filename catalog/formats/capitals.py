"""Web of Science writes journals, proceedings and publishers in capitals, which a bibliography must not repeat."""

import re
from collections.abc import Iterable

from msgspec.structs import replace

from catalog.formats.record import AppearanceEntry
from catalog.text.venues import known_venues

_NAMES = ("container", "series", "publisher", "address")
_WORD = re.compile(r"[^\W_]+(?:'[^\W\d_]+)?")
_SMALL_WORDS = "a an and as at by for from in of on the to with de des del der di du et fur la und y"
_ACRONYMS = (
    "AAAI AAPS ACM ACS AI AIAA AIChE AIDS AIMS AIP AMIA APL ASCE ASME CAAI CSEE DNA eLife EMBO EPJ EU EURASIP FASEB "
    "FEBS FEMS HIV ICES ICT IEEE IEICE IET IFAC IFIP IMA INFORMS IOP IOS IoT ISA ISME ISPRS JAMA JMIR MDPI MIS MIT npj "
    "PeerJ PLOS RNA SAE SIAM SPIE UK USA USENIX VLSI"
)
_SPELLINGS = {word.upper(): word for word in _ACRONYMS.split()}
_SHORT_FORMS = frozenset({"LTD", "PT", "ST"})
_ORDINAL = re.compile(r"\d+(?:ST|ND|RD|TH)")
_NO_WORD = re.compile(r"[B-DF-HJ-NP-TV-XZ]+|X{0,3}(?:IX|IV|V?I{0,3})|.*\d.*")
_ACRONYM_IN_BRACKETS = re.compile(r"\(([A-Z][A-Z-]{1,12})(?: ?'?\d{2,4})?\)")
_BEFORE_A_LETTER = re.compile(r"(?:PART|SECTION|SERIES|REVIEW) $")


def in_title_case(listing: AppearanceEntry, hints: Iterable[str]) -> AppearanceEntry:
    """`hints` are names that the file has in mixed case, such as the journal's abbreviation. They show the acronyms."""
    hinted = [word for hint in hints if not hint.isupper() for word in _WORD.findall(hint[:1000])]
    spellings = {
        **{venue.acronym.upper(): venue.acronym for venue in known_venues()},
        **_SPELLINGS,
        **{word.upper(): word for word in hinted if word[1:] != word[1:].lower()},
    }
    names = {name: text for name in _NAMES if (text := getattr(listing, name)).isupper()}
    return replace(listing, **{name: _title_case(text, spellings) for name, text in names.items()})


def _title_case(text: str, spellings: dict[str, str]) -> str:
    in_brackets = {word for found in _ACRONYM_IN_BRACKETS.findall(text) for word in found.split("-")}

    def spelled(found: re.Match[str]) -> str:
        word, before, after = found[0], text[: found.start()], text[found.end() :]
        if _ORDINAL.fullmatch(word):
            return word.lower()
        is_inside = before.endswith((" ", "-")) and not before.endswith((": ", ". ")) and after[:1] in (" ", "-")
        is_letter = word == "A" and (after.startswith("-") or _BEFORE_A_LETTER.search(before))  # "Physical Review A"
        if word.lower() in _SMALL_WORDS.split() and not is_letter:
            return word.lower() if is_inside else word.capitalize()
        if word in spellings:
            return spellings[word]
        is_acronym = word in in_brackets or (_NO_WORD.fullmatch(word) and word not in _SHORT_FORMS)
        return word if is_acronym else word.capitalize()

    return _WORD.sub(spelled, text)
