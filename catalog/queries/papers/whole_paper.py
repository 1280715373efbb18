"""A paper for its page. One query says which of the rarer parts it has, so that the others are not asked for."""

from typing import Any, NamedTuple

from django.db.models import Exists, OuterRef, QuerySet
from django.db.models.expressions import RawSQL

from catalog.models import (
    LIVE,
    Annotation,
    Appearance,
    Candidate,
    Change,
    CitationKey,
    Claim,
    ClaimLink,
    Document,
    Identifier,
    MergedPaper,
    Paper,
    PaperBenchmark,
    PaperMethod,
    PaperTable,
    PaperTag,
    PaperTopic,
    Reference,
    TextVersion,
)
from catalog.queries.papers import prefetching
from catalog.queries.papers.claim_rows import add_evidence
from catalog.queries.prepared import exactly, prepared, set_related
from catalog.queries.whole_rows import whole_rows


class Has(NamedTuple):
    """For anyone: what is private counts too."""

    annotations: bool
    candidacies: bool
    changes: bool
    citation_keys: bool
    citations: bool  # perhaps: a reference may name its title and mean another work
    claim_links: bool
    documents: bool
    merged: bool
    tables: bool


class WholePaper(NamedTuple):
    paper: Any  # as `with_tagging` gives it, and with its identifiers
    has: Has
    appearances: list[Appearance]
    claims: list[Claim]  # rejected ones too
    abstract_count: int


def whole_paper(public_id: str) -> WholePaper | None:
    papers: list[Any] = whole_rows(Paper, "public_id", exactly(public_id))
    if not (papers and (found := _has(own := exactly(papers[0].pk)))):
        return None
    paper, has = papers[0], Has._make(found[0])
    texts = {text.pk: text for text in whole_rows(TextVersion, "paper", own)}
    claims = whole_rows(Claim, "paper", own)
    for row in (paper, *claims):
        if row.text_id in texts:
            row.text = texts[row.text_id]
    for claim in claims:
        claim.paper, vars(claim)["links"] = paper, []
    add_evidence(claims)
    if has.claim_links:
        prefetching.add_links(claims)
    paper.live_claims = [claim for claim in claims if claim.status in LIVE]
    for model in (PaperTopic, PaperMethod, PaperBenchmark):
        links: list[Any] = whole_rows(model, "paper", own, model.target_field)
        setattr(paper, f"live_{model.target_field}s", [link for link in links if link.status in LIVE])
    set_related([paper], "tag_links", ((paper.pk, link) for link in whole_rows(PaperTag, "paper", own, "tag")))
    set_related([paper], "identifiers", ((paper.pk, each) for each in whole_rows(Identifier, "paper", own)))
    return WholePaper(
        paper,
        has,
        whole_rows(Appearance, "paper", own, "venue"),
        claims,
        sum(text.kind == TextVersion.Kind.ABSTRACT for text in texts.values()),
    )


@prepared
def _has(paper: RawSQL) -> QuerySet:
    def any_of(model: Any, field: str = "paper") -> Exists:
        return Exists(model.objects.filter(**{field: paper}))

    def referred_to(**condition: Any) -> Exists:
        return Exists(Reference.objects.filter(**condition))

    identifiers, merged = Identifier.objects.filter(paper=paper).values("value"), any_of(MergedPaper)
    found: dict[str, Any] = {
        "annotations": any_of(Annotation),
        "candidacies": any_of(Candidate),
        "changes": any_of(Change, "paper_id") | merged,
        "citation_keys": Exists(CitationKey.objects.filter(public_id=OuterRef("public_id"))) | merged,
        "citations": any_of(Reference)
        | merged
        | referred_to(title_key=OuterRef("title_key"))
        | referred_to(title_key=OuterRef("former_title_key"))
        | referred_to(doi__in=identifiers)
        | referred_to(arxiv__in=identifiers),
        "claim_links": any_of(ClaimLink, "first__paper") | any_of(ClaimLink, "second__paper"),
        "documents": any_of(Document),
        "merged": merged,
        "tables": any_of(PaperTable),
    }
    return Paper.objects.filter(pk=paper).values_list(*(found[name] for name in Has._fields))
