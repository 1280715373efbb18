"""The tables and JSON that databases export, with their own headers and invented papers."""

import json

import pytest

from catalog.formats.record import AppearanceEntry
from tests.formats.reading import omissions, read

T, J, DOI = "Lantern Routing", "Quiet Computing", "10.5555/qc.1"
TABLES = {
    "wos-tabs": "PT\tAU\tAF\tTI\tSO\tDT\tVL\tIS\tBP\tEP\tPY\tDI\n"
    f"J\tQuill, M\tQuill, Mira; Tarn, Hugo\t{T}\t{J}\tArticle\t3\t2\t5\t9\t2023\t{DOI}\t",
    "wos-excel": "Publication Type,Authors,Article Title,Source Title,Volume,Issue,Start Page,End Page,"
    "Publication Year\n"
    f'J,"Quill, M; Tarn, H",{T},{J},3,2,5,9,2023',
    "openalex": "display_name,publication_year,type,primary_location.source.display_name,primary_location.source.type,"
    "authorships.author.display_name,biblio.volume,biblio.issue,biblio.first_page,biblio.last_page\n"
    f"{T},2023,article,{J},journal,Mira Quill|Hugo Tarn,3,2,5,9",
    "covidence": "Title,Authors,Published Year,Published Month,Journal,Volume,Issue,Pages,Covidence #\n"
    f'{T},"Quill, M.; Tarn, H.",2023,,{J},3,2,5-9,#12',
    "scholar": "Authors,Title,Publication,Volume,Number,Pages,Year,Publisher\n"
    f'"Quill, Mira; Tarn, Hugo; ",{T},{J},3,2,5-9,2023,',
    "publish-or-perish": "Cites,Authors,Title,Year,Source,ArticleURL,GSRank,Type,Volume,Issue,StartPage,EndPage\n"
    f'4,"M Quill, H Tarn, ...",{T},2023,{J},,1,PDF,3,2,5,9',
    "ebsco": "longDBName,title,publicationDate,contributors,docTypes,source,pageEnd,pageStart,volume,issue,plink\n"
    f'CINAHL,{T},20230501,"Quill, Mira ; Tarn, Hugo",Article,{J},9,5,3,2,',
    "ebsco-classic": "Article Title,Author,Journal Title,Publication Date,Volume,Issue,First Page,Last Page,PLink\n"
    f'{T},"Quill, Mira; Tarn, Hugo",{J},May2023,3,2,5,9,',
    "rayyan": "key,title,year,month,day,journal,volume,issue,pages,authors,location\n"
    f'rayyan-1,{T},2023,,,{J},3,2,5-9,"Quill, M. and Tarn, H.",',
    "refworks": 'Reference Type,"Authors, Primary",Title Primary,Periodical Full,Pub Year,Volume,Issue,'
    "Start Page,Other Pages\n"
    f'Journal Article,"Quill,Mira;Tarn,Hugo",{T},{J},2023,3,2,5,9',
    "pubmed": "PMID,Title,Authors,Citation,Journal/Book,Publication Year\n"
    f'99100001,{T},"Quill M, Tarn H.",Quiet Comput. 2023 May 4;3(2):5-9. doi: {DOI}.,{J},2023',
}
UNTYPED = {"covidence", "scholar", "publish-or-perish", "ebsco-classic", "rayyan"}


@pytest.mark.parametrize("name", TABLES)
def test_a_table_needs_no_map(name):
    (record,) = read(TABLES[name])
    (at,) = record.listings
    assert (record.title, [author.family for author in record.authors]) == (T, ["Quill", "Tarn"])
    assert (at.venue, at.container, at.year, at.volume, at.issue, at.pages) == (J, J, 2023, "3", "2", "5-9")
    assert at.work_type == ("" if name in UNTYPED else "article-journal")
    assert (record.citation_key, record.has_more_authors) == ("", name == "publish-or-perish")


def test_columns_that_mean_something_else_in_a_sheet_of_ones_own_are_named():
    content = f"Title,Year,Type,Issue,Pages,Institution,Empty,Skipped\n{T},2023,Dataset,Too slow,12,Eastmere,,x"
    (record,) = read(content)
    assert record.listings == [AppearanceEntry(year=2023)]
    assert omissions(content, columns="Skipped=ignore") == [
        "these columns were not used: Type, Issue, Pages, Institution"
    ]


def test_details_and_a_key_can_be_mapped():
    content = f"Title,Year,Art,Uni,S.,Ref\n{T},2023,phdthesis,Eastmere,12,Quill23"
    (record,) = read(content, columns="Art=type,Uni=institution,S.=pages,Ref=citation_key")
    assert record.listings == [AppearanceEntry(year=2023, work_type="thesis", institution="Eastmere", pages="12")]
    assert record.citation_key == "Quill23"


def test_zotero_keeps_a_key_in_extra():
    (record,) = read(
        f"Key,Item Type,Title,Publication Title,Extra\nAB12,bookSection,{T},Ferns,PMID: 1 Citation Key: q23"
    )
    assert (record.citation_key, record.listings[0].work_type, record.listings[0].container) == (
        "q23",
        "chapter",
        "Ferns",
    )


PAPER = {"id": "2305.90001", "title": T, "summary": "We route\n  tokens.", "authors": [{"name": "Mira Quill"}]}
PAPER |= {"publishedAt": "2023-05-30T08:00:00.000Z", "githubRepo": "https://github.com/a/lantern", "upvotes": 7}


@pytest.mark.parametrize("value", [PAPER, [PAPER], [{"paper": PAPER, "title": T, "publishedAt": "2024-01-02"}]])
def test_hugging_face(value):
    (record,) = read(json.dumps(value))
    assert (record.title, record.abstract, record.authors[0].family) == (T, "We route tokens.", "Quill")
    assert (record.listings, record.identifiers) == ([AppearanceEntry("arXiv", 2023)], [("arxiv", "2305.90001")])
    assert record.code_links == [PAPER["githubRepo"]]


def test_dblp():
    article = {"authors": {"author": [{"text": "Mira Quill 0002"}, "Hugo O&apos;Tarn"]}, "title": "Ferns &amp; Moss."}
    article |= {"venue": "Quiet Comput.", "volume": "3", "pages": "5-9", "year": "2023", "type": "Journal Articles"}
    preprint = {
        "authors": {"author": {"text": "Oona Dask"}},
        "title": "Why?",
        "venue": "CoRR",
        "volume": "abs/2203.90002",
    }
    hits = [{"@id": "1", "info": article}, {"@id": "2", "info": preprint}]
    first, second = read(json.dumps({"result": {"hits": {"@total": "2", "hit": hits}}}))
    assert (first.title, [author.name for author in first.authors]) == ("Ferns & Moss", ["Mira Quill", "Hugo O'Tarn"])
    assert first.listings == [
        AppearanceEntry("Quiet Comput.", 2023, work_type="article-journal", volume="3", pages="5-9")
    ]
    assert (second.listings, second.identifiers) == ([AppearanceEntry("arXiv")], [("arxiv", "2203.90002")])
    assert read(json.dumps(hits)) == [first, second]
    assert "no papers" in read(json.dumps({"result": {"hits": {"@total": "0"}}}))[0].cause


def test_links_to_mirrors_of_arxiv():
    links = ["https://huggingface.co/papers/2305.90001", "https://www.alphaxiv.org/overview/2305.90001v2"]
    ids = ["cond-mat.mes-hall/0309136", "0612.1234"]
    found = [read(json.dumps({"title": T, "arxiv": each}))[0].identifiers for each in (*links, *ids)]
    assert found == [[("arxiv", "2305.90001")]] * 2 + [[("arxiv", "cond-mat/0309136")], []]
