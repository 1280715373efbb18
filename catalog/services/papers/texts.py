"""Giving a paper a new text, and carrying its claims across."""

from catalog.models import Claim, Origin, Paper, Status, TextVersion
from catalog.services.history import Changes
from catalog.services.papers.blocking_keys import store_blocking_keys
from catalog.text import markup, names
from catalog.text.blocking import blocking_keys_of
from catalog.text.quotes import locate, locate_reworded, wording_around


def text_version(source: str, kind: str = TextVersion.Kind.ABSTRACT, fingerprint: str = "") -> TextVersion:
    """Not yet saved. A summary comes with the fingerprint of the abstract that it stands in for."""
    plain = markup.plain_text(source)
    if kind == TextVersion.Kind.ABSTRACT:
        fingerprint = names.fingerprint(plain)
    return TextVersion(kind=kind, source=source, plain=plain, fingerprint=fingerprint)


def replace_text(changes: Changes, paper: Paper, text: TextVersion | None) -> None:
    """The old text is kept. Claims move with their words; those left behind retire unless a person touched them."""
    former_id = paper.text_id
    if text:
        add_text(changes, paper, text)
    changes.update(paper, text=text, awaits_extraction=True)
    retired = []
    of_its_texts = paper.claims.filter(text__isnull=False, document="")  # not those that were read from a file
    for claim in of_its_texts.select_related("text").prefetch_related("annotations"):
        is_disposable = claim.is_disposable
        if text and claim.text and claim.text.kind == text.kind:
            if _move(changes, claim, claim.text, text, is_disposable):
                continue
            if claim.text_id == former_id:
                changes.update(claim, **_back_to_review(claim))
        if is_disposable:
            retired.append(claim)
    changes.delete(retired)


def add_text(changes: Changes, paper: Paper, text: TextVersion) -> None:
    text.paper = paper
    changes.create_many([text])
    if not text.is_summary:
        store_blocking_keys([(paper.pk, blocking_keys_of(names.words(text.plain), [], paper.title_is_provisional))])


def _move(changes: Changes, claim: Claim, former: TextVersion, text: TextVersion, is_disposable: bool) -> bool:
    span = locate(claim.quote, text.plain, near=claim.start or 0)
    if not span and (is_disposable or not (span := locate_reworded(claim.quote, text.plain))):
        return False
    values: dict[str, object] = {"text": text, "start": span[0], "end": span[1], "quote": text.plain[slice(*span)]}
    if wording_around(span, text.plain) != wording_around((claim.start or 0, claim.end or 0), former.plain):
        values |= _back_to_review(claim)
    changes.update(claim, **values)
    return True


def _back_to_review(claim: Claim) -> dict[str, object]:
    """What was checked is not what the paper says now. The edited status keeps extraction from dropping the claim."""
    if claim.status != Status.CONFIRMED:
        return {}
    edited = sorted({*claim.edited_fields, "status"}) if claim.origin == Origin.EXTRACTED else claim.edited_fields
    return {"status": Status.SUGGESTED, "decided_by": None, "decided_at": None, "edited_fields": edited}
