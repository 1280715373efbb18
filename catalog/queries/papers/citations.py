"""Which of the catalog's papers a reference means. Nothing is stored, so it holds for papers that arrive later too."""

from collections import defaultdict
from collections.abc import Collection, Iterable
from typing import NamedTuple

from django.db.models import Q

from catalog.batching import batches
from catalog.models import Identifier, MergedPaper, Paper, Reference
from catalog.text.names import words

_SCHEMES = ("doi", "arxiv")  # each is a field of a reference too
# A shorter title, such as "Deep learning", is shared by unrelated works, so an author must agree as well.
WORDS_OF_A_TELLING_TITLE = 5
_BATCH_SIZE = 5000


class Citations(NamedTuple):
    references: list[tuple[str, str]]  # each with the address of its paper, if the catalog has that
    cites: int  # how many of the catalog's papers
    cited_by: int


def citations_of(paper: Paper) -> Citations:
    references = list(paper.references.all())
    cited = cited_papers(references)
    addresses = {pk: each.get_absolute_url() for pk, each in cited.items()}
    entries = [(each.text or each.title, addresses.get(each.pk, "")) for each in references]
    return Citations(entries, len(set(cited.values())), len(citing([paper])))


def cited_papers(references: Iterable[Reference]) -> dict[int, Paper]:
    """By the id of each reference that means one."""
    found = {}
    for batch in batches(references, _BATCH_SIZE):
        identified, titled = _by_identifier(batch), papers_titled({each.title_key for each in batch} - {""})
        for reference in batch:
            candidates = [identified.get((scheme, getattr(reference, scheme))) for scheme in _SCHEMES]
            paper = next(filter(None, candidates), None) or _meant(reference, titled[reference.title_key])
            if paper and paper.pk != reference.paper_id:
                found[reference.pk] = paper
    return found


def cited_by(papers: Collection[Paper]) -> set[int]:
    """The ids of the papers that any of these cites."""
    return {paper.pk for paper in cited_papers(Reference.objects.filter(paper__in=papers).defer("text")).values()}


def citing(papers: Collection[Paper]) -> set[int]:
    """The ids of the papers that cite any of these."""
    keys = {key for paper in papers for key in (paper.title_key, paper.former_title_key)}
    keys.update(MergedPaper.objects.filter(paper__in=papers).values_list("title_key", flat=True))
    condition = Q(title_key__in=keys - {"", None})
    for scheme, value in Identifier.objects.filter(paper__in=papers, scheme__in=_SCHEMES).values_list(
        "scheme", "value"
    ):
        condition |= Q(**{scheme: value})
    references = list(Reference.objects.filter(condition).order_by().defer("text"))
    cited = cited_papers(references)
    return {each.paper_id for each in references if cited.get(each.pk) in papers}


def _by_identifier(references: list[Reference]) -> dict[tuple[str, str], Paper]:
    values = {getattr(each, scheme) for each in references for scheme in _SCHEMES} - {""}
    identifiers = Identifier.objects.filter(value__in=values, scheme__in=_SCHEMES).select_related("paper")
    return {(each.scheme, each.value): each.paper for each in identifiers}


def papers_titled(keys: set[str]) -> dict[str, list[Paper]]:
    """Also by a title that a paper had before it was edited or merged."""
    titled = defaultdict(list)
    for paper in Paper.objects.filter(Q(title_key__in=keys) | Q(former_title_key__in=keys)).order_by("pk"):
        for key in {"" if paper.title_is_provisional else paper.title_key, paper.former_title_key} & keys:
            titled[str(key)].append(paper)
    for merged in MergedPaper.objects.filter(title_key__in=keys).select_related("paper"):
        titled[merged.title_key].append(merged.paper)
    return titled


def _meant(reference: Reference, papers: list[Paper]) -> Paper | None:
    family = set(words(reference.first_author)[-1:])
    for paper in papers:
        if any(family.intersection(words(author["name"])) for author in paper.authors):
            return paper
    is_telling = len(words(reference.title)) >= WORDS_OF_A_TELLING_TITLE
    return papers[0] if is_telling and len(set(papers)) == 1 else None
