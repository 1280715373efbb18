"""The metrics that a label or a sentence names, in their usual spelling."""

import re
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from catalog.extraction.memo import by_word
from catalog.extraction.naming.name_tokens import is_coined
from catalog.extraction.tables import metric_words, prose_words
from catalog.extraction.tables.paper_text import PaperText
from catalog.extraction.vocabulary import KnownMetric
from catalog.text.names import name_key

_TOKEN = re.compile(r"[^\W_]+\+*")
_JOINT = re.compile(r"\.? ?[-–_/&'’]? ?|\(-")
_MAX_TOKENS = 5
_FAMILIES = re.compile(
    r"(?<![^\W_])(?:(?P<cut>[A-Za-z][A-Za-z\d]{0,9}) ?@ ?(?P<at>\d+(?:\.\d+)?[kK%]?|[kKRN])"
    r"|(?P<rouge>ROUGE|Rouge|rouge|RG|R)[-–_ ]?(?P<gram>[1-4]|L(?:-?[sS]um)?|l|SU4?|W)"
    r"|(?P<bleu>BLEU|Bleu|B)[-–_ ]?(?P<order>[1-4])"
    r"|(?:(?P<mean>(?i:macro|micro|weighted|ma|mi))[-. ]{0,2}(?:averaged? )?)?[Ff][-_ ]?(?P<beta>1|0\.5"
    r"|2)(?:[- ](?i:scores?|measure))?|(?i:top)[-– ]?(?P<top>\d{1,3})(?:[ -](?:(?P<error>(?i:err(?:or)?s?))"
    r"|(?P<right>(?i:acc(?:uracy)?))))?)(?![^\W_]|\.\d)"
)
_AFTER_NAME = re.compile(r"[A-Z]{2}-$| [A-Z]\w+ $")
_NO_MEASUREMENT = re.compile(r" (?:analysis|bars?|types?|correction|detection|cases?|function)\b", re.IGNORECASE)
_INITIALS = re.compile(r"[A-Z]\. ?[A-Z]")
_REC_BEFORE_WORD = re.compile(r"[Rr]ec\.? [A-Za-z]")
_RECALLING = re.compile(r"(?:\b(?:[Ww]e|can|not|may|should) recall|[Rr]ecall,? (?:that|from|the|how|our|also))\b")
_MEASURED_BY = ("measured by ", "measured in ", "in terms of ", "the metric ", "metric is ")
_CUT_NAMES = {"ndcg": "nDCG", "recall": "Recall", "hit": "Hits", "hits": "Hits", "pass": "pass", "mrr": "MRR"}
_key = by_word(name_key)


class Measured(NamedTuple):
    name: str
    start: int
    end: int


def spellings_of(metrics: Iterable[KnownMetric]) -> dict[str, str]:
    """By key. Spellings stay apart, since two of one metric in the vocabulary may be variants, as AP50 and AP75 are."""
    spellings = {name_key(name): name for each in metrics for name in (*each.aliases, each.name)}
    for key in ("testaccuracy", "testerror", "averageaccuracy", "overallaccuracy", "r2", "r1", "r5", "r10"):
        spellings.pop(key, None)  # these hold a setting, or are read by their family
    return {name_key(name): name for name in metric_words.MORE_METRICS} | spellings | metric_words.USUAL_METRICS


class MetricNames:
    def __init__(self, spellings: dict[str, str], text: PaperText) -> None:
        self._spellings, self.text = spellings, text
        self._openings = (
            {key[:3] for key in spellings} | {key[:2] for key in spellings} | {key[:1] for key in spellings}
        )
        self._families = {name for name in ("ROUGE", "BLEU") if name.lower() in text.lower}
        self.is_papers = by_word(self._is_papers)

    def knows(self, name: str) -> bool:
        return _key(name) in self._spellings or bool(_FAMILIES.fullmatch(name))

    def _is_papers(self, word: str) -> bool:
        """The paper defines it as a measure, or calls it one."""
        if not is_coined(word) or _key(word) in prose_words.NO_NAME or word[-2:].isdigit():
            return False
        is_defined = any(metric_words.METRIC_HEAD.fullmatch(before) for before in self.text.words_before_brackets(word))
        return is_defined or self.knows(self.text.long_form(word)) or f" {word} metric " in self.text.body

    def is_called_one(self, label: str) -> bool:
        """As in "measured by WS" and "the WS metric"."""
        if not 1 < len(label) < 16 or " " in label or not label[0].isalpha() or not is_coined(label):
            return False
        name, body = self.text.spelling_of(label), self.text.body
        return any(
            body.startswith(name, at)
            and (
                body.endswith(_MEASURED_BY, 0, at)
                or body.startswith((" metric ", " metric,", " metric."), at + len(name))
            )
            for at in self.text.places_of(name.lower())
        )

    def find(self, text: str, is_label: bool = False) -> list[Measured]:
        found = [
            Measured(name, *match.span())
            for match in _FAMILIES.finditer(text)
            if (name := _of_family(match, self._families, is_label))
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
            for token in tokens[at : at + _MAX_TOKENS] if _key(first[0])[:3] in self._openings else ():
                if key and not _JOINT.fullmatch(text, end, token.start()):
                    break
                key, end = key + _key(token[0]), token.end()
                name, written = self._spellings.get(key), text[first.start() : end]
                counts = (
                    name
                    and not _is_other_abbreviation(text, first.start(), end)
                    and (is_label or not _is_within_phrase(text, first.start(), end))
                )
                if (
                    name
                    and counts
                    and (
                        _counts_in_prose(written, key, name) or (is_label and key not in metric_words.ONLY_IN_CAPITALS)
                    )
                ):
                    yield Measured(metric_words.KEPT_APART.get(written, name), first.start(), end)
            if not first[0].islower() and self.is_papers(first[0]):
                yield Measured(first[0], *first.span())


def _is_other_abbreviation(text: str, start: int, end: int) -> bool:
    """Neither is "A.R." the metric AR, nor "Rec. loss" a recall."""
    return bool(_INITIALS.fullmatch(text, start, end) or _REC_BEFORE_WORD.match(text, start))


def _is_within_phrase(prose: str, start: int, end: int) -> bool:
    """As in "TF-KLD", "Stanford AR", "error analysis" and "recall that"."""
    if prose[start:end].isupper() and _AFTER_NAME.search(prose[max(start - 20, 0) : start]):
        return prose[start - 1] == "-" or prose[start:end].lower() in metric_words.ONLY_IN_CAPITALS
    if prose[start:end].lower() == "recall":
        return bool(_RECALLING.search(prose, max(start - 8, 0), end + 7))
    return bool(_NO_MEASUREMENT.match(prose, end))


def _counts_in_prose(written: str, key: str, name: str) -> bool:
    is_acronym = (len(key) < 5 or key in metric_words.ONLY_IN_CAPITALS) and not name.islower() and key != "bleu"
    return key not in metric_words.NO_METRIC_IN_PROSE and not (is_acronym and written[1:].islower())


def _of_family(match: re.Match[str], paper: set[str], is_label: bool) -> str:
    """`paper` holds the families that the text names, which tells whether "R-1" is ROUGE."""
    if match["cut"] in ("B", "BLEU") and match["at"] in ("1", "2", "3", "4") and "BLEU" in paper:
        return f"BLEU-{match['at']}"
    if match["cut"]:
        return f"{_CUT_NAMES.get(match['cut'].lower(), match['cut'])}@{match['at']}"
    if match["rouge"]:
        if len(match["rouge"]) > 2 or (is_label and "ROUGE" in paper):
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
