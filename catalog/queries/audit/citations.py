"""What the catalog and the team know about the papers that a manuscript cites."""

from collections import defaultdict
from collections.abc import Collection, Iterator, Mapping

from django.db.models import Exists, OuterRef, Q
from django.utils.text import Truncator

from catalog.formats import work_types
from catalog.formats.appearances import ACCEPTANCES, is_preprint
from catalog.formats.manuscript.content import Manuscript
from catalog.index.ids import among
from catalog.models import LIVE, Annotation, Appearance, Claim, ClaimLink, Identifier, Paper
from catalog.models.accounts import Viewer
from catalog.queries.audit.findings import Finding
from catalog.queries.audit.paper_names import named
from catalog.text.names import title_key

_LONGEST_QUOTE = 240  # characters
_NOT_PUBLISHED_AS = (work_types.PREPRINT, work_types.MANUSCRIPT, work_types.WEB_PAGE)


def citation_findings(
    manuscript: Manuscript, cited: Mapping[int, Paper], viewer: Viewer, itself: Collection[Paper] = ()
) -> list[Finding]:
    # By the id of each paper, the first reference to it.
    references = {paper.pk: at for at, paper in sorted(cited.items(), reverse=True)}
    keys = {pk: manuscript.key(at) for pk, at in references.items()}
    return [
        *_contradicted(keys, {paper.pk for paper in itself}),
        *_not_reproduced(keys, viewer),
        *_published(manuscript, cited),
        *_not_in_catalog(manuscript, cited, itself),
    ]


def _contradicted(keys: Mapping[int, str | None], own: set[int]) -> Iterator[Finding]:
    """Each link once, from the side of the manuscript if it has one, or else of a cited paper."""
    papers = among(own | keys.keys())
    links = ClaimLink.objects.filter(
        Q(first__paper__in=papers) | Q(second__paper__in=papers),
        relation=ClaimLink.Relation.CONTRADICTS,
        first__status__in=LIVE,
        second__status__in=LIVE,
    )
    for link in links.select_related("author", "first__paper__venue", "second__paper__venue").order_by("pk"):
        ours, other = sorted((link.first, link.second), key=lambda c: (c.paper_id not in own, c.paper_id not in keys))
        whose = "the catalog’s copy of this manuscript" if ours.paper_id in own else f"the cited {named(ours.paper)}"
        is_known = other.paper_id in keys or other.paper_id in own
        message = (
            f"A claim of {whose}, {_quoted(ours)}, is contradicted by one of {named(other.paper)}"
            f"{'' if is_known else ', which is not cited'}: {_quoted(other)}."
            f" {link.author} linked them: “{_short(link.reason)}”"
        )
        key = keys.get(ours.paper_id) or keys.get(other.paper_id)
        yield Finding("contradicted", message, key, other.paper, link.get_absolute_url(), is_checked=True)


def _not_reproduced(keys: Mapping[int, str | None], viewer: Viewer) -> Iterator[Finding]:
    kinds = Annotation.Kind
    notes = Annotation.seen_by(viewer).filter(paper__in=among(keys), kind__in=(kinds.NOT_REPRODUCED, kinds.REPRODUCED))
    reports = list(notes.select_related("author", "claim", "table", "paper__venue", "resolved_by"))
    reproduced = {(each.paper_id, each.claim_id) for each in reports if each.kind == kinds.REPRODUCED}
    for note in (each for each in reports if each.kind == kinds.NOT_REPRODUCED):
        part = f"the claim {_quoted(note.claim)}" if note.claim else note.place_name
        part = part or (f"“{_short(note.quote)}”" if note.quote else "")
        sentences = [
            f"{note.author} marked {f'{part} of ' if part else ''}{named(note.paper)} as “failed to reproduce”"
            f"{', in a private note' if note.is_private else ''}: “{_short(note.body)}”",
            f"{note.resolved_by} has resolved this note." if note.resolved_by else "",
            "Another note says that it was reproduced." if (note.paper_id, note.claim_id) in reproduced else "",
        ]
        message = " ".join(filter(None, sentences))
        url = note.get_absolute_url()
        yield Finding("not-reproduced", message, keys[note.paper_id], note.paper, url, is_checked=True)


def _published(manuscript: Manuscript, cited: Mapping[int, Paper]) -> Iterator[Finding]:
    preprints = {at: paper for at, paper in sorted(cited.items()) if at in manuscript.preprints}
    appearances = defaultdict(list)
    stored = Appearance.objects.filter(paper__in=among(paper.pk for paper in preprints.values()))
    on_openreview = Identifier.objects.filter(paper=OuterRef("paper"), scheme=Identifier.Scheme.OPENREVIEW)
    for each in stored.annotate(was_submitted=Exists(on_openreview)).select_related("venue"):
        if _is_publication(each, each.was_submitted):
            appearances[each.paper_id].append(each)
    for at, paper in preprints.items():
        if found := max(appearances[paper.pk], key=lambda each: (bool(each.decision), each.year or 0), default=None):
            where = " ".join(str(each) for each in (found.venue, found.year) if each)
            message = f"“{paper}” is cited as a preprint. The catalog has it as published: {where}."
            url, is_checked = paper.get_absolute_url(), "venue" in found.edited_fields
            yield Finding("published", message, manuscript.key(at), paper, url, is_checked)


def _is_publication(at: Appearance, was_submitted: bool) -> bool:
    """Libraries and proceedings give a venue and no decision. So does OpenReview, for a paper under review."""
    if not at.venue or is_preprint(str(at.venue)) or at.work_type in _NOT_PUBLISHED_AS:
        return False
    if at.decision:
        return at.decision in ACCEPTANCES
    return not was_submitted or bool(at.container or at.volume or at.pages)


def _not_in_catalog(manuscript: Manuscript, cited: Mapping[int, Paper], itself: Collection[Paper]) -> Iterator[Finding]:
    own_titles = {paper.title_key for paper in itself} - {""}
    for at, reference in enumerate(manuscript.layout.references):
        if at in cited or title_key(reference.title) in own_titles:
            continue
        if reference.title:
            details = ", ".join(filter(None, [*reference.families[:1], reference.year]))
            message = f"“{_short(reference.title)}”{f' ({details})' if details else ''} was not found in the catalog."
        else:
            message = f"No title could be read from “{_short(reference.text)}”, and it was not found in the catalog."
        place = f"Reference [{reference.label}]" if reference.label and not manuscript.keys else ""
        yield Finding("not-in-catalog", message, manuscript.key(at), place=place)


def _quoted(claim: Claim) -> str:
    return f"({_short(claim.marked_quote)})" if claim.quote_is_generated else f"“{_short(claim.quote)}”"


def _short(text: str) -> str:
    return Truncator(" ".join(text.split())).chars(_LONGEST_QUOTE)
