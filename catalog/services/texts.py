"""Giving a paper a new text, and carrying its claims across."""

from catalog.models import Claim, Origin, Paper, Status, TextVersion
from catalog.services.history import Changes
from catalog.text import markup, names
from catalog.text.quotes import locate, locate_reworded


def text_version(source: str, kind: str = TextVersion.Kind.ABSTRACT, fingerprint: str = "") -> TextVersion:
    """Not yet saved. A summary comes with the fingerprint of the abstract that it stands in for."""
    plain = markup.plain_text(source)
    if kind == TextVersion.Kind.ABSTRACT:
        fingerprint = names.fingerprint(plain)
    return TextVersion(kind=kind, source=source, plain=plain, fingerprint=fingerprint)


def replace_text(changes: Changes, paper: Paper, text: TextVersion | None) -> None:
    """The old text is kept. Claims move with their words; those left behind retire unless a person touched them."""
    if text:
        text.paper = paper
        changes.create_many([text])
    changes.update(paper, text=text, awaits_extraction=True)
    retired = []
    for claim in paper.claims.filter(text__isnull=False).select_related("text").prefetch_related("annotations"):
        is_disposable = claim.is_untouched and not claim.annotations.all()
        has_moved = text and claim.text and claim.text.kind == text.kind and _move(changes, claim, text, is_disposable)
        if not has_moved and is_disposable:
            retired.append(claim)
    changes.delete(retired)


def _move(changes: Changes, claim: Claim, text: TextVersion, is_disposable: bool) -> bool:
    if span := locate(claim.quote, text.plain, near=claim.start or 0):
        changes.update(claim, text=text, start=span[0], end=span[1])
        return True
    if is_disposable or not (span := locate_reworded(claim.quote, text.plain)):
        return False
    quote = text.plain[span[0] : span[1]]
    values: dict[str, object] = {"text": text, "start": span[0], "end": span[1], "quote": quote}
    if claim.status == Status.CONFIRMED and names.words(quote) != names.words(claim.quote):
        # What was checked is not what the paper says now. The edited status keeps extraction from dropping the claim.
        values |= {"status": Status.SUGGESTED, "decided_by": None, "decided_at": None}
        if claim.origin == Origin.EXTRACTED:
            values["edited_fields"] = sorted({*claim.edited_fields, "status"})
    changes.update(claim, **values)
    return True
