"""A provisional title for a paper that came without one."""

import re

from catalog.extraction.findings import Findings, FoundMethod
from catalog.text.sentences import sentence_spans

UNTITLED = "Untitled paper"
_MAX_WORDS = 18
_MIN_WORDS = 5
_MAX_SENTENCE = 700

_ANNOUNCEMENT = re.compile(
    r"\b(?:we|(?:this|our|the) (?:paper|work|article|study)|the authors)(?: [\w-]+){0,4}? "
    r"(?P<verb>(?:propos|introduc|present|develop|describ|design|releas|provid|offer|construct|creat|defin|deriv"
    r"|investigat|explor|examin|analy[sz]|revisit|address|consider|scrutiniz|evaluat|operationaliz"
    r"|compar|characteriz|conduct)(?:e|es|s)?"
    r"|builds?|stud(?:y|ies)|(?:show|prove|find|demonstrate|argue|establish)s?)\b,? (?:that |by )?",
    re.IGNORECASE,
)
_SPEAKER = re.compile(r"\b(?:we|(?:this|our) (?:paper|work|article|study)) ", re.IGNORECASE)
_PARENTHESIS = re.compile(r"(?:^| )\([^()]{0,120}\)(?![-\w])")
_PUFFERY = re.compile(r"\b(?:novel|new|simple (?:yet|but|and) effective),? (?:and )?", re.IGNORECASE)
_CLAUSE_END = re.compile(
    r"[;:—]| [-–] |\.$|, (?=which|where|and (?:then|propose|show|we)|while|thereby|\w+ing |an? |the "
    r"|including|such|independent)"
    r"| (?:and|but) (?:we|propose|show|find|introduce)\b| (?:where|in which|while)\b"
)
_JOINT = re.compile(
    r",|(?= (?:that|which|by|via|using|through|with|without|while|from|for|to|in|on|at|across|under|based"
    r"|and|as|when) )"
)
# A cut before one of these leaves a whole phrase behind more often than a cut before "to" or "with".
_FIRM_JOINT = re.compile(r",| (?:and|that|which|by|via|using|through|without) ")
# "We answer this question by measuring ...": the means say more than the start does.
_EMPTY_START = re.compile(
    r"(?:(?:this|these|it)\b[\w ]{0,30}?|(?:take|adopt)s? an? [\w ]{1,30}?) (?:using|by|via|through|with) "
)
_DANGLING = re.compile(
    r"(?:[ ,]+(?:an?|the|of|and|or|to|for|in|on|with|by|that|which|from|as|is|are|both|its|their"
    r"|\w+ly|designed|based|tailored))+$"
)


def provisional_title(text: str, findings: Findings) -> str:
    """The name of what the paper introduces and what that is; else what the paper says that it does."""
    introduced = [
        FoundMethod(b.mention, b.spans, b.confidence, b.aliases) for b in findings.benchmarks if b.role == "introduced"
    ]
    statements = _statements(text, findings)
    for named in (*findings.methods[:1], *introduced[:1]):
        description = _description(text, named) or _long_form(named) or next(filter(None, map(_object, statements)), "")
        if description and named.name.lower() in description.lower():
            return _capitalised(description)
        return f"{_capitalised(named.name) if ' ' in named.name else named.name}: {description}".rstrip(": ")
    for statement in statements:
        if phrase := _object(statement):
            return _capitalised(phrase)
    # No sentence says what the paper does. The opening is background more often than any other.
    fallback = statements or [text[start:end] for start, end in sentence_spans(text)[-1:]]
    return _capitalised(_phrase(fallback[0][:_MAX_SENTENCE])) or UNTITLED if fallback else UNTITLED


def _statements(text: str, findings: Findings) -> list[str]:
    """The sentences in which the authors speak of their own work, contributions first."""
    claims = sorted(findings.claims, key=lambda claim: (claim.kind != "contribution", claim.start))
    spans = [(claim.start, claim.end) for claim in claims]
    spans += [span for span in sentence_spans(text) if _SPEAKER.search(text, *span)]
    return [text[start : min(end, start + _MAX_SENTENCE)] for start, end in dict.fromkeys(spans)]


def _description(text: str, named: FoundMethod) -> str:
    """From "X, a ...", "X (long form), a ...", "X is a ..." and "a ... called X"."""
    for start, end in named.spans[:4]:
        after = text[end : end + _MAX_SENTENCE]
        follows = re.match(r"\)?(?: \([^()]{1,120}\))?(?:, ?| ?[—–:] ?| is )(?=(?:an?|the first|\d[\d,]*) )", after)
        if follows:
            return _phrase(_first_sentence(after[follows.end() :]))
        before = text[max(start - 200, 0) : start]
        if leads := re.match(r"(?s).*\b(an? [^.;:,]{10,150}?),? (?:called|named|termed|dubbed) $", before):
            if role := re.match(r",? as (?=an? )", after):
                return _phrase(_first_sentence(after[role.end() :]))
            return _phrase(f"{leads[1]}{_first_sentence(after)}")
        if (leads := re.match(r"(?s).*\b(an? [^.;:,]{3,60}), $", before)) and after.startswith(", that "):
            return _phrase(leads[1] + _first_sentence(after[1:]))
    return ""


def _long_form(named: FoundMethod) -> str:
    return next((alias for alias in named.aliases if " " in alias), "")


def _first_sentence(text: str) -> str:
    spans = sentence_spans(text)
    return text[: spans[0][1]] if spans else text


def _object(sentence: str) -> str:
    found = _ANNOUNCEMENT.search(sentence) or _SPEAKER.search(sentence)
    rest = sentence[found.end() :] if found else ""
    if empty := _EMPTY_START.match(rest):
        rest = rest[empty.end() :]
    phrase = _phrase(rest, is_clause=bool(found and found[0].endswith(" that ")))
    return phrase if len(phrase.split()) > 2 and not re.match(r"(?:this|these|it)\b", phrase) else ""


def _phrase(words: str, is_clause: bool = False) -> str:
    words = _PUFFERY.sub("", _PARENTHESIS.sub("", words)).strip()
    words = re.sub(
        r"^(an?) (?=(\w))",
        lambda a: "an " if a[2] in "aeio" else "a " if a[2].islower() and a[2] not in "uh" else a[0],
        words,
    )
    ends = (end.start() for end in _CLAUSE_END.finditer(words) if words.count(" ", 0, end.start()) >= 2)
    words = words[: next(ends, len(words))].rstrip(". ")
    if len(words.split()) > _MAX_WORDS:
        joints = [
            j.start() for j in _JOINT.finditer(words) if _MIN_WORDS <= words.count(" ", 0, j.start()) + 1 <= _MAX_WORDS
        ]
        if not joints:
            return _DANGLING.sub("", " ".join(words.split()[:_MAX_WORDS]))[:200] + "…"
        firm = [at for at in joints if _FIRM_JOINT.match(words, at) and words.count(" ", 0, at) >= _MAX_WORDS // 2]
        words = words[: (joints if is_clause else firm or joints)[-1]]
    return _DANGLING.sub("", words).strip(" ,")[:200]


def _capitalised(phrase: str) -> str:
    first = phrase.split(" ", 1)[0]
    return phrase[:1].upper() + phrase[1:] if first.islower() else phrase  # t-SNE and mR3 keep their spelling
