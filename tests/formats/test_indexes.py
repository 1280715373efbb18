"""What the ACL Anthology, arXiv, OpenAlex, Semantic Scholar and conference sites mean by their fields."""

import json

import pytest

from catalog.formats.entries import Overrides, batches_of
from catalog.formats.source import Source
from catalog.models import Appearance, Paper, Removal
from catalog.services.importing import ImportOptions, import_sources
from tests.formats.reading import read
from tests.papers import import_records

FINDINGS = "Findings of the Association for Computational Linguistics: EMNLP 2023"
JOURNAL = "<booktitle>Computational Linguistics, Volume 49, Issue 2 - June 2023</booktitle><venue>cl</venue>"


def anthology(meta, kind="proceedings", numbers=(1,)):
    papers = "".join(
        f'<paper id="{n}"><title>Moss {n}</title><pages>3–9</pages><bibkey>quill-{n}</bibkey></paper>' for n in numbers
    )
    volume = f'<volume id="1" type="{kind}"><meta>{meta}<year>2023</year></meta>{papers}</volume>'
    return f'<collection id="2023.x">{volume}</collection>'


def cited(content):
    (listing,) = read(content if isinstance(content, str) else json.dumps(content))[0].listings
    return "|".join(getattr(listing, name) for name in ("venue", "work_type", "container", "volume", "issue", "pages"))


def import_text(*contents):
    sources = [Source.of_bytes("file", content.encode()) for content in contents]
    return import_sources(sources, ImportOptions(extract=False))


@pytest.mark.parametrize(
    ("meta", "kind", "expected"),
    [
        (JOURNAL, "journal", "Computational Linguistics|article-journal|Computational Linguistics|49|2"),
        (JOURNAL, "", "Computational Linguistics|article-journal|Computational Linguistics|49|2"),
        (
            "<booktitle>Moss Studies Volume 7</booktitle><venue>ms</venue>",
            "journal",
            "Moss Studies|article-journal|Moss Studies|7|",
        ),
        (
            f"<booktitle>{FINDINGS}</booktitle><venue>findings</venue>",
            "proceedings",
            f"Findings of EMNLP|paper-conference|{FINDINGS}||",
        ),
        (
            "<booktitle>On Moss</booktitle><venue>ws</venue><venue>moss</venue>",
            "proceedings",
            "MOSS|paper-conference|On Moss||",
        ),
        ("<booktitle>On Moss</booktitle><venue>ws</venue>", "proceedings", "On Moss|paper-conference|On Moss||"),
    ],
)
def test_a_volume_of_the_anthology(meta, kind, expected):
    assert cited(anthology(meta, kind)) == f"{expected}|3-9"
    assert read(anthology(meta, kind))[0].citation_key == "quill-1"


@pytest.mark.parametrize(
    ("arxiv_id", "created", "year"),
    [
        ("1706.99901", "2023-08-02", 2017),
        ("hep-th/9711999", "2004-01-22", 1997),
        ("cs/0309999", "2011-01-22", 2003),
        ("0801.9991", "2007-12-31", 2007),
        ("unknown", "2011-01-22", 2011),
    ],
)
def test_a_harvested_paper_is_of_its_first_version(arxiv_id, created, year):
    paper = f"<arXiv><id>{arxiv_id}</id><created>{created}</created><title>T</title></arXiv>"
    (record,) = read(f"<OAI-PMH><record><metadata>{paper}</metadata></record></OAI-PMH>")
    assert record.listings[0].year == year


@pytest.mark.parametrize(
    ("location", "expected"),
    [
        ({"source": {"display_name": "Moss", "type": "journal"}}, "Moss|article-journal|Moss|4||7-9"),
        (
            {"source": None, "raw_source_name": "MossConf", "raw_type": "proceedings-article"},
            "MossConf|paper-conference|MossConf|4||7-9",
        ),
        ({"source": {"display_name": "A Library", "type": "repository"}}, "A Library|||||"),
        ({"source": {"display_name": "arXiv (Cornell University)", "type": "repository"}}, "arXiv|article||||"),
    ],
)
def test_an_openalex_work(location, expected):
    work = {"title": "T", "authorships": [], "type": "article", "primary_location": location}
    assert cited(work | {"biblio": {"volume": "4", "first_page": "7", "last_page": "9"}}) == expected


def test_an_arxiv_paper_under_a_given_venue_is_no_preprint():
    source = Source.of_bytes("file", b"<feed><entry><id>arxiv.org/abs/2403.99901</id></entry></feed>")
    entries = (next(batches_of(source, Overrides(venue))).entries[0] for venue in ("", "ICLR"))
    assert [entry.record.listings[0].work_type for entry in entries] == ["article", ""]


def test_semantic_scholar_calls_much_a_journal_article():
    paper = {"paperId": "a" * 40, "title": "T", "publicationTypes": ["JournalArticle"]}
    journal = {"name": "Moss", "volume": "4", "pages": "\n 7 - 9\n"}
    assert cited(paper | {"journal": journal}) == "Moss|article-journal|Moss|4||7-9"
    preprint = {"name": "ArXiv", "volume": "abs/2403.99901"}
    assert cited(paper | {"venue": "ICLR", "journal": preprint}) == "ICLR|paper-conference||||"


@pytest.mark.parametrize(
    ("venue", "decision"),
    [("Submitted to ICLR 2023", ""), ("ICLR 2023 Submitted", ""), ("ICLR 2023 notable", "accepted")],
)
def test_a_pdate_is_no_acceptance_of_what_was_only_submitted(venue, decision):
    content = {"title": "T", "venue": venue, "venueid": "ICLR.cc/2023/Conference"}
    note = {"id": "AbC123", "invitation": "ICLR.cc/2023/Conference/-/Blind_Submission", "pdate": 1675279800000}
    assert read(json.dumps(note | {"content": content}))[0].listings[0].decision == decision


def test_a_conference_sites_year_and_proceedings():
    papers = [
        {"content": {"title": "T", "year": "2021", "proceedings": each}} for each in ("MossConf", "https://a.example/1")
    ]
    found = [(record.listings[0].venue, record.listings[0].year, record.links) for record in read(json.dumps(papers))]
    assert found == [("MossConf", 2021, []), ("", 2021, ["https://a.example/1"])]


@pytest.mark.django_db
@pytest.mark.any_database
def test_bulk_papers_and_abstracts_join_in_either_order():
    papers = [{"corpusid": n, "title": f"Title {n}"} for n in (1, 2)]
    abstracts = [
        {"corpusid": 1, "abstract": "Moss grows.", "openaccessinfo": {"externalids": {"DOI": "10.5555/a"}}},
        {"corpusid": 2, "abstract": "Ferns spread.", "openaccessinfo": None},
    ]
    report = import_text(*map(json.dumps, (papers[0], abstracts, papers[1], {"corpusid": 3, "text": "No paper."})))
    assert [(paper.title, paper.abstract) for paper in Paper.objects.order_by("pk")] == [
        ("Title 1", "Moss grows."),
        ("Title 2", "Ferns spread."),
    ]
    assert Paper.objects.get(identifiers__value="10.5555/a").title == "Title 1"
    assert [line.detail for line in report.notices] == ["this field was not used: text"]


@pytest.mark.django_db
@pytest.mark.any_database
def test_a_journal_stored_under_its_slug_is_corrected_unless_a_person_decided():
    link = "https://aclanthology.org/2023.x-1."
    import_records(
        *({"title": f"Moss {n}", "venue": "CL", "year": 2023, "url": f"{link}{n}"} for n in (1, 2, 3)), extract=False
    )
    _, edited, removed = Appearance.objects.order_by("paper")
    Appearance.objects.filter(pk=edited.pk).update(edited_fields=["venue"])
    Removal.objects.create(model="appearance", key=removed.removal_keys[0])
    removed.delete()
    import_text(anthology(JOURNAL, "journal", (1, 2, 3)))
    assert list(Appearance.objects.order_by("paper").values_list("venue__name", "volume")) == [
        ("Computational Linguistics", "49"),
        ("CL", "49"),
    ]
    assert Paper.objects.get(title="Moss 1").venue.name == "Computational Linguistics"
