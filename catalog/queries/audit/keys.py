"""The catalog's own citation keys in a manuscript, as after exporting a table or a .bib from it."""

from collections.abc import Iterable
from dataclasses import replace

from msgspec import structs

from catalog.batching import batches
from catalog.formats.manuscript.content import Manuscript
from catalog.models import CitationKey, Paper
from catalog.pdf.layout import ReferenceEntry
from catalog.text.storable import storable

_BATCH_SIZE = 5000
_MOST_KEYS_SHOWN = 20


def papers_by_key(keys: Iterable[str]) -> dict[str, Paper]:
    """By each key in lower case."""
    papers = {}
    for batch in batches({storable(key).lower() for key in keys}, _BATCH_SIZE):
        holders = dict(CitationKey.objects.filter(folded__in=batch).values_list("folded", "public_id"))
        present = Paper.objects.in_bulk(holders.values(), field_name="public_id")
        for key, public_id in holders.items():
            if paper := present.get(public_id) or Paper.with_public_id(public_id):
                papers[key] = paper
    return papers


def with_catalog_entries(manuscript: Manuscript) -> Manuscript:
    """Gives a reference to each key that has no entry, if the catalog knows that key."""
    papers = papers_by_key(key for key, _ in manuscript.bare_keys)
    entries = {key: _entry(papers[key.lower()], label) for key, label in manuscript.bare_keys if key.lower() in papers}
    if not entries:
        return manuscript
    keys = ", ".join(list(entries)[:_MOST_KEYS_SHOWN]) + " and more" * (len(entries) > _MOST_KEYS_SHOWN)
    notice = f"Even so, we assumed that these keys, which the catalog has too, mean its papers: {keys}."
    return replace(
        manuscript,
        layout=structs.replace(manuscript.layout, references=(*manuscript.layout.references, *entries.values())),
        keys=(*manuscript.keys, *entries),
        notices=(*manuscript.notices, notice),
    )


def _entry(paper: Paper, label: str) -> ReferenceEntry:
    families = tuple(author["family"] or author["name"] for author in paper.authors)
    return ReferenceEntry(paper.own_title, label, paper.own_title, families, str(paper.year or ""))
