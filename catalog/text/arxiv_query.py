"""Categories and search words as a query of arXiv's API, which silently takes a mistyped one for something else."""

import re

MAX_LENGTH = 1500

_FIELDS = ("ti", "au", "abs", "co", "jr", "cat", "rn", "all")
_OPERATORS = ("AND", "OR", "ANDNOT")
_WITH_SUBJECTS = ["astro-ph", "cond-mat", "cs", "econ", "eess", "math", "nlin", "physics", "q-bio", "q-fin", "stat"]
_WITHOUT_SUBJECTS = ["gr-qc", "hep-ex", "hep-lat", "hep-ph", "hep-th", "math-ph", "nucl-ex", "nucl-th", "quant-ph"]
_TOKEN = re.compile(r'(?:([A-Za-z]{1,20}):\s?)?("[^"]*"|[()]|[^\s()"]+)')


def query_of(categories: str, words: str) -> str:
    """Papers in any of the categories that match the words. Raises ValueError, whose message is for the user."""
    names = [name for name in re.split(r"[\s,;]+", categories) if name not in ("", "OR")]
    in_any = " OR ".join(dict.fromkeys(f"cat:{_category(name.removeprefix('cat:'))}" for name in names))
    parts = [part for part in (in_any, _spelled_out(words)) if part]
    if not parts:
        raise ValueError("Give a category, a query, or both.")
    query = parts[0] if len(parts) == 1 else " AND ".join(f"({part})" if " " in part else part for part in parts)
    if len(query) > MAX_LENGTH:
        raise ValueError(f"A query has at most {MAX_LENGTH:,} characters. Make two subscriptions of this one.")
    return query


def _category(name: str) -> str:
    archive, _, subject = name.lower().partition(".")
    if archive in _WITHOUT_SUBJECTS and not subject:
        return archive
    if archive not in _WITH_SUBJECTS or not re.fullmatch(r"\*?|[a-z][a-z-]{1,15}", subject):
        raise ValueError(f"“{name[:50]}” is no arXiv category. They look like cs.CL, stat.ML or quant-ph.")
    return f"{archive}.{subject.upper() if len(subject) == 2 else subject or '*'}"


def _spelled_out(typed: str) -> str:
    """With a field for each term and an operator between any two: arXiv would put OR there."""
    typed = re.sub(r"\+(ANDNOT|AND|OR)\+", r" \1 ", re.sub("[“”„]", '"', " ".join(typed.split())))
    typed = re.sub(r"\b(?:AND )?NOT\b", "ANDNOT", typed)
    if typed.count('"') % 2:
        raise ValueError("A quotation mark is never closed.")
    written: list[str] = []
    fields, wants_term = ["all"], True  # the field of each open bracket
    for field, token in _TOKEN.findall(typed):
        if field and field.lower() not in _FIELDS:
            advice = "The subscription sets the dates." if "date" in field.lower() else f"Use {', '.join(_FIELDS)}."
            raise ValueError(f"“{field}:” is no field that can be searched here. {advice}")
        if token in _OPERATORS or token == ")":
            if wants_term or field:
                raise ValueError(f"A search term is missing before “{token}”.")
            if token == ")" and len(fields) == 1:
                raise ValueError("A bracket is closed that was never opened.")
            if not (wants_term := token != ")"):
                fields.pop()
            written.append(token)
            continue
        written += [] if wants_term else ["AND"]
        if wants_term := token == "(":
            fields.append(field.lower() or fields[-1])
            written.append(token)
        else:
            written.append(_term(field.lower() or fields[-1], token, has_own_field=bool(field)))
    if len(fields) > 1:
        raise ValueError("A bracket is never closed.")
    if written and wants_term:
        raise ValueError(f"A search term is missing after “{written[-1]}”.")
    return " ".join(written).replace("( ", "(").replace(" )", ")")


def _term(field: str, token: str, has_own_field: bool) -> str:
    if token.endswith(":") or not re.search(r"\w", token) or not token.isprintable():
        raise ValueError(f"“{token[:50]}” is no search term.")
    if token.startswith("-"):
        raise ValueError(f"To leave out “{token[1:50]}”, write ANDNOT before it.")
    archive, dot, _ = token.lower().partition(".")
    if field == "cat" or (field == "all" and not has_own_field and dot and archive in _WITH_SUBJECTS):
        return "cat:" + _category(token.strip('"'))
    return f"{field}:{token}"
