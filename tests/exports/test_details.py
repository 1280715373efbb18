"""The type, container, volume and other details of a citation, from a file to every export."""

import csv
import io
import json

import pytest
from django.urls import reverse

from catalog.formats import entries
from catalog.formats.curation import Curation
from catalog.formats.record import Author
from catalog.formats.record_digests import core_of
from catalog.formats.writing import bibtex, csl, ris
from catalog.models import Appearance, Paper
from catalog.services import editing
from catalog.services.history import change_set
from catalog.services.importing.deleted import IfDeleted
from tests.formats.reading import omissions, read
from tests.pages import form_values, texts
from tests.papers import command, exported, import_records, import_text

ARTICLE = """@article{Quill:ferns, author={Quill, Mira and others}, title={Forests of Ferns}, year=2001, month=oct,
  journal={Machine Learning}, volume=45, number=1, pages={5--32}, doi={10.5555/ferns}}
"""
BOOK = "@book{slow, title={Learning Slowly}, publisher={Harbour Press}, edition={2}, editor={Tarn, Hugo}}\n"
PREPRINT = (
    "@misc{p, author={Dask, Oona}, title={Hurdles}, year=2017, doi={10.48550/arXiv.1707.90052}, publisher={arXiv}}"
)
PUBLISHED = "@inproceedings{q, author={Dask, Oona}, title={Hurdles}, year=2017, booktitle={EMNLP}, doi={10.5555/h}}"


def written(writer, content):
    records = read(content)
    for record in records:
        record.curation = Curation(id="abc123", citation_key="key")
    return "".join(writer.write(records))


@pytest.mark.parametrize(
    ("kind", "fields"),
    [
        ("article", ["journal = {Machine Learning}", "number = {4}", "pages = {1--9}", "month = mar"]),
        ("book", ["publisher = {Harbour Press}", "edition = {Second}", "isbn = {978-0}", "series = {Tides}"]),
        ("incollection", ["booktitle = {Weeds}", "editor = {Tarn, Hugo}", "address = {Eastmere}"]),
        ("inbook", ["chapter = {3}"]),
        ("phdthesis", ["school = {Eastmere}"]),
        ("mastersthesis", ["school = {Eastmere}"]),
        ("thesis", ["type = {mathesis}", "institution = {Eastmere}"]),
        ("techreport", ["institution = {Eastmere}", "number = {TR-7}", "type = {Memo}"]),
        ("online", ["url = {https://example.org/a}", "urldate = {2021-02-03}", "date = {2020-03-09}"]),
        ("software", ["version = {1.2}"]),
        ("manual", ["organization = {Ponds \\& Lakes}"]),
        ("misc", ["howpublished = {\\url{https://example.org/a}}", "note = {In press}"]),
    ],
)
def test_an_entry_comes_back_as_it_went_in(kind, fields):
    entry = f"@{kind}{{key, title = {{Ferns}}, year = 2020, {', '.join(fields)}}}"
    export = written(bibtex, entry)
    assert [part for part in (f"@{kind}{{key,", *fields) if part not in export] == []
    assert read(export)[0].listings == read(entry)[0].listings


def test_a_paper_takes_from_its_proceedings_what_it_does_not_say():
    volume = "@proceedings{v, title={Proceedings of Ponds}, year=2020, volume=7, editor={Tarn, Hugo}, address={Here}}"
    paper = "@inproceedings{a, title={Ferns}, crossref={v}, address={There}, rating={5}}"
    [listing] = read(f"{paper}\n{volume}")[0].listings
    assert (listing.container, listing.volume, listing.address) == ("Proceedings of Ponds", "7", "There")
    assert listing.editors == (Author("Hugo Tarn", "Tarn"),)
    assert omissions(f"{paper}\n{volume}") == ["this field was not used: rating"]


def test_crossref_s_subtitle_and_only_evident_keys():
    item = {"type": "book-chapter", "title": ["Fern"], "subtitle": ["A Tree"], "issued": {"date-parts": [[2016, 6]]}}
    records = read(json.dumps([item | {"id": name} for name in ("tarn2016", 17, "http://zotero.org/1", "10.5/a")]))
    assert [record.citation_key for record in records] == ["tarn2016", "", "", ""]
    assert (records[0].title, core_of(records[0]).title) == ("Fern: A Tree", "Fern")
    assert (records[0].listings[0].work_type, records[0].listings[0].month) == ("chapter", 6)


def test_each_citation_format_has_the_details():
    [item] = json.loads(written(csl, ARTICLE))
    assert (item["type"], item["volume"], item["issue"], item["page"]) == ("article-journal", "45", "1", "5-32")
    assert "Quill, Mira and others" in written(bibtex, ARTICLE)
    for writer in (csl, ris):
        for entry in (ARTICLE, BOOK):
            [before], [after] = read(entry), read(written(writer, entry))
            assert (after.listings, after.has_more_authors) == (before.listings, before.has_more_authors)


@pytest.mark.any_database
@pytest.mark.parametrize("entries", [(PREPRINT, PUBLISHED), (PUBLISHED, PREPRINT)])
def test_the_published_version_is_cited_without_anything_of_the_preprint(db, entries):
    import_text("\n".join(entries))
    export = command("export_catalog", "--format", "bibtex")
    assert export.startswith("@inproceedings")
    assert ("doi = {10.5555/h}" in export, "publisher" in export) == (True, False)
    assert exported()[0]["identifiers"]["doi"] == "10.5555/h"


@pytest.mark.any_database
def test_an_old_file_fills_in_details_and_changes_nothing_else(db, curator, monkeypatch):
    gone = "@article{gone, title={Gone for Good}, journal={Ponds}, year=2003, volume=1}\n"
    team = "@article{t, title={Lantern Two}, author={Lantern Team}, journal={Ponds}, year=2004, volume=2}\n"
    file = ARTICLE + BOOK + gone + team

    def as_at_first(record, bare_titles, entry=entries._entry):
        core = core_of(record)
        core.authors = [Author(each.name, each.name.split()[-1]) for each in core.authors]
        return entry(core, bare_titles)

    with monkeypatch.context() as patch:
        patch.setattr(entries, "_entry", as_at_first)
        import_text(file)
    import_records({"title": "Forests of Ferns", "doi": "10.5555/ferns", "authors": "Mira Reed; Bo Wren"})
    with change_set("Deleted", actor=curator) as changes:
        editing.delete(changes, [Paper.objects.get(title="Gone for Good")])
    before = [(paper["id"], paper["title"], paper["authors"], paper["venue"]) for paper in exported()]

    import_text(file, if_deleted=IfDeleted.KEEP_OUT)
    after = exported()
    assert [(paper["id"], paper["title"], paper["authors"], paper["venue"]) for paper in after] == before
    details = [(at.get("volume"), at.get("publisher")) for paper in after for at in paper["appearances"]]
    assert details == [("45", None), (None, "Harbour Press"), ("2", None)]
    import_text(file, if_deleted=IfDeleted.KEEP_OUT)
    assert exported() == after


@pytest.mark.any_database
def test_details_are_edited_in_a_fold_and_a_new_venue_drops_the_container(as_curator):
    import_text(ARTICLE + PUBLISHED)
    appearance, other = Appearance.objects.all()
    address = reverse("admin:catalog_paper_change", args=[appearance.paper_id])
    page = as_curator.get(address)
    assert "Journal article, Machine Learning, 45, 5-32" in texts(page, "details:not([open]) > summary")
    values = form_values(page) | {"appearances-0-venue": other.venue_id, "appearances-0-pages": "5-33"}
    assert texts(as_curator.post(address, values | {"appearances-0-month": 13}), "details[open] .errorlist")
    assert "no longer cited as in “Machine Learning”" in as_curator.post(address, values, follow=True).text

    table = command("export_catalog", "--format", "csv")
    row = next(csv.DictReader(io.StringIO(table)))
    assert [row[name] for name in ("venue", "container", "volume", "pages")] == ["EMNLP", "", "45", "5-33"]
    assert read(table)[0].listings[0].pages == "5-33"
    assert (
        as_curator.get("/api/v1/papers/?venue=emnlp&year=2001").json()["results"][0]["appearances"][0]["issue"] == "1"
    )
