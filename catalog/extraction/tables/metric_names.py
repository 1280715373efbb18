"""The metrics that a label or a sentence names, in their usual spelling."""

import re
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from catalog.extraction.memo import by_word
from catalog.extraction.tables import words
from catalog.extraction.vocabulary import KnownMetric
from catalog.text.names import name_key

_TOKEN = re.compile(r"[^\W_]+\+*")
_JOINT = re.compile(r"\.? ?[-–_/&'’]? ?")
_MAX_TOKENS = 5
_FAMILIES = re.compile(
    r"(?<![^\W_])(?:(?P<cut>[A-Za-z][A-Za-z1]{0,9}) ?@ ?(?P<at>\d+(?:\.\d+)?[kK%]?|[kKRN])"
    r"|(?P<rouge>ROUGE|Rouge|rouge|RG|R)[-–_ ]?(?P<gram>[1-4]|L(?:-?[sS]um)?|l|SU4?|W)"
    r"|(?P<bleu>BLEU|Bleu|B)[-–_ ]?(?P<order>[1-4])"
    r"|(?:(?P<mean>(?i:macro|micro|weighted|ma|mi))[-. ]{0,2}(?:averaged? )?)?[Ff][-_ ]?(?P<beta>1|0\.5"
    r"|2)(?:[- ](?i:scores?|measure))?|(?i:top)[-– ]?(?P<top>\d{1,3})(?:[ -](?:(?P<error>(?i:err(?:or)?s?))"
    r"|(?P<right>(?i:acc(?:uracy)?))))?)(?![^\W_]|\.\d)"
)
_CUT_NAMES = {"ndcg": "nDCG", "recall": "Recall", "hit": "Hits", "hits": "Hits", "pass": "pass", "mrr": "MRR"}
_key = by_word(name_key)


class Measured(NamedTuple):
    name: str
    start: int
    end: int


class MetricNames:
    def __init__(self, metrics: Iterable[KnownMetric]) -> None:
        self._spellings = {name_key(name): name for each in metrics for name in (*each.aliases, each.name)}
        for key in ("testaccuracy", "testerror", "averageaccuracy", "overallaccuracy", "r2", "r1", "r5", "r10"):
            self._spellings.pop(key, None)  # these hold a setting, or are read by their family
        self._spellings |= words.USUAL_METRICS | {"r²": "R²"}

    def knows(self, name: str) -> bool:
        return name_key(name) in self._spellings or bool(_FAMILIES.fullmatch(name))

    def find(self, text: str, paper: str = "", is_label: bool = False) -> list[Measured]:
        """`paper` is its whole text, which tells whether "R-1" is ROUGE."""
        found = [
            Measured(name, *match.span())
            for match in _FAMILIES.finditer(text)
            if (name := _of_family(match, paper, is_label))
        ]
        found += self._listed(text, is_label)
        kept: list[Measured] = []
        for each in sorted(found, key=lambda each: (each.start, -each.end)):
            if not kept or each.start >= kept[-1].end:
                kept.append(each)
        return kept

    def _listed(self, text: str, is_label: bool) -> Iterator[Measured]:
        tokens = list(_TOKEN.finditer(text))
        for at, first in enumerate(tokens):
            key, end = "", first.start()
            for token in tokens[at : at + _MAX_TOKENS]:
                if not _JOINT.fullmatch(text, end, token.start()):
                    break
                key, end = key + _key(token[0]), token.end()
                if (name := self._spellings.get(key)) and (
                    is_label or _counts_in_prose(text[first.start() : end], key, name)
                ):
                    yield Measured(name, first.start(), end)


def _counts_in_prose(written: str, key: str, name: str) -> bool:
    is_acronym = len(key) < 5 and not name.islower() and key != "bleu"
    return key not in words.NO_METRIC_IN_PROSE and not (is_acronym and written[1:].islower())


def _of_family(match: re.Match[str], paper: str, is_label: bool) -> str:
    if match["cut"]:
        return f"{_CUT_NAMES.get(match['cut'].lower(), match['cut'])}@{match['at']}"
    if match["rouge"]:
        if len(match["rouge"]) > 2 or (is_label and ("ROUGE" in paper or "Rouge" in paper)):
            return f"ROUGE-{match['gram'].capitalize() if match['gram'][0] in 'lL' else match['gram']}"
        return match[0] if is_label and match[0] in ("R1", "R2") else ""
    if match["bleu"]:
        return f"BLEU-{match['order']}" if len(match["bleu"]) > 1 or (is_label and "BLEU" in paper) else ""
    if match["beta"]:
        mean = {"ma": "macro", "mi": "micro"}.get(written := (match["mean"] or "").lower(), written)
        return f"{mean}-F{match['beta']}".lstrip("-")
    if match["error"] or match["right"]:
        return f"top-{match['top']} {'error' if match['error'] else 'accuracy'}"
    return f"top-{match['top']}" if is_label and match["top"] in ("1", "5") else ""
