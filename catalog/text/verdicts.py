"""Whether a sentence bears out that a change is for the worse."""

import re

_GAIN = re.compile(r"\b(?:improv|outperform|surpass|boost|enhanc|superior|gains?\b|better\b|beats?\b)", re.IGNORECASE)
_SAVING = re.compile(
    r"\b(?:reduc|lower|cut|decreas)\w* (?:[\w-]+ ){0,2}?(?:costs?|time|latency|memory|overhead)\b"
    r"|\b(?:cost|time|latency|memory|overhead) (?:reduction|saving)",
    re.IGNORECASE,
)
_HARM = r"degrad|deteriorat|wors|harm(?:s|ed|ing)?\b|hurt|penalt|sacrific|expense|cost|loss|los(?:es?|t|ing)\b|incur"
_LOSS = {  # by the change's direction
    "down": re.compile(
        rf"\b(?:{_HARM}|drop|declin|decreas|reduc|lower|f[ae]ll|slash|below|behind|gap|trail|lag(?:s|ging)?\b)",
        re.IGNORECASE,
    ),
    "up": re.compile(
        rf"\b(?:{_HARM}|overhead|increas|add(?:s|ed|ing|itional)?\b|extra\b|slow|r[ai]+s[ei])", re.IGNORECASE
    ),
}


def speaks_only_of_gains(quote: str, direction: str) -> bool:
    """Then a number that reads as a loss more likely has the wrong metric or direction."""
    rest, savings = _SAVING.subn("", quote)
    return bool(savings or _GAIN.search(rest)) and not _LOSS[direction].search(rest)
