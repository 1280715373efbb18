import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from catalog.index.facet_index import current_facet_index
from catalog.models import Status, Tag, Topic
from catalog.services.claims.decisions import decide
from catalog.services.history import change_set
from catalog.services.taxonomy import tagging
from tests.pages import soup, texts
from tests.papers import LANTERN, import_records

LISTS = ["/papers/", "/claims/", "/benchmarks/", "/topics/", "/methods/"]


@pytest.fixture
def both(lantern, mossgate):
    with change_set("Tagged") as changes:
        tagging.add_tag(changes, [mossgate.pk], tagging.name_called(changes, Tag, "To read"))


def titles(client, query):
    return [title.split(":")[0] for title in texts(client.get(f"/papers/?{query}"), ".row h2")]


def more_lanterns(count, first=0):
    import_records(*({**LANTERN, "title": f"Lantern {n}", "url": ""} for n in range(first, first + count)))


def test_paper_filters(client, both):
    area = Topic.named("Federated learning").parent.slug
    expected = {
        "": ["Lantern", "Mossgate"],
        "sort=oldest": ["Mossgate", "Lantern"],
        "benchmark=alpacaeval-2-0": ["Lantern"],
        "benchmark=AlpacaEval2": ["Lantern"],
        "topic=federated-learning": ["Mossgate"],
        f"topic={area}": ["Mossgate"],
        "tag=to-read": ["Mossgate"],
        "venue=icml&venue=iclr": ["Lantern", "Mossgate"],
        "venue=icml&year=2026": [],
        "method=lantern": ["Lantern"],
        "q=muller": ["Mossgate"],
        "q=PARAGRAPH+quill": ["Lantern"],
        "q=4.5%25": ["Lantern"],
        "q=textbf": [],
        "q=alpaca+eval+2.0": ["Lantern"],
        'q="drop+out"': ["Mossgate"],
        "q=-phones": ["Lantern"],
        "q=_": [],
    }
    assert {query: titles(client, query) for query in expected} == expected


def test_which_papers_use_a_benchmark_and_what_do_they_claim(client, both):
    for address in ("/benchmarks/alpacaeval-2-0/", "/papers/?q=AlpacaEval+2.0", "/claims/?benchmark=alpacaeval-2-0"):
        page = client.get(address)
        assert texts(page, "blockquote") == ["On AlpacaEval 2.0, Lantern improves the win rate by 4.5% over DPO."]
        assert texts(page, ".numbers li") == ["+4.5% win rate better on AlpacaEval 2.0 against DPO"]


def test_claim_filters(client, both):
    def quotes(query):
        return [quote[:13] for quote in texts(client.get(f"/claims/?{query}"), ".quote")]

    assert quotes("kind=theory") == ["We prove that"]
    assert quotes("baseline=fedavg") == ["Mossgate achi"]
    assert quotes("numbers=yes&year=2026") == ["On AlpacaEval"]
    assert quotes("tag=to-read&kind=contribution") == ["We introduce "]


def test_lists_of_names_count_the_papers_that_the_filters_leave(client, both):
    assert texts(client.get("/benchmarks/?year=2025"), ".ranking td:first-child a") == ["CIFAR-10"]
    assert texts(client.get("/methods/?venue=iclr&sort=name"), ".ranking td:first-child a") == ["DPO", "Lantern"]
    assert texts(client.get("/topics/?q=federated+learning"), ".ranking .count")[0] == "1"


def test_what_was_rejected_is_left_out(client, lantern, finding):
    with change_set("Rejected") as changes:
        decide(changes, [finding, lantern.benchmark_links.get()], Status.REJECTED)
    assert titles(client, "benchmark=alpacaeval-2-0") == []
    assert finding.quote not in texts(client.get("/claims/"), ".quote")
    assert texts(client.get("/claims/?status=rejected"), ".quote") == [finding.quote]
    assert texts(client.get("/benchmarks/"), ".ranking a") == []


@pytest.mark.parametrize("address", ["/papers/?year=2025", "/claims/?kind=finding"])
def test_a_facet_finds_as_many_as_it_counts(client, both, address):
    page = soup(client.get(address))
    in_use = {chosen.find_parent("nav") for chosen in page.select(".facet [aria-current]")}
    links = [link for link in page.select(".facet a:has(.count)") if link.find_parent("nav") not in in_use]
    assert len(links) > 3
    for link in links:
        assert client.get(link["href"]).context["paginator"].count == int(link.select_one(".count").text)


def test_every_link_of_every_list_opens(client, both):
    links = {
        link["href"] for address in ["/", *LISTS] for link in soup(client.get(address)).select("main a[href^='/']")
    }
    assert {link: status for link in links if "?" not in link and (status := client.get(link).status_code) != 200} == {}


@pytest.mark.parametrize(
    ("query", "message"),
    [
        ("year=soon", "Year: “soon” is not a year."),
        ("year=²²²²", "is not a year"),
        ("topic=<b>", "No topic in this catalog is called “<b>”."),
        ("benchmark=%00", "No benchmark in this catalog"),
        ("sort=sideways", "Sort: “sideways” is none of"),
        ("q=%00", "Null characters"),
    ],
)
def test_an_invalid_filter_gets_a_message(client, lantern, query, message):
    for address in LISTS:
        page = client.get(f"{address}?venue=iclr&{query}")
        assert message in texts(page, ".problem")[0]
        assert soup(page).select_one(".empty a")["href"] == f"{address}?venue=iclr"


def test_an_empty_catalog_and_an_empty_result_read_differently(client, db):
    for address in ["/", *LISTS]:
        assert texts(client.get(address), ".empty :is(h1, h2)") == ["The catalog is empty"]
    import_records(LANTERN)
    for address in LISTS:
        assert texts(client.get(f"{address}?q=zzz"), ".empty h2") == ["Nothing matches"]


def test_paging_keeps_the_filters_and_shows_each_paper_once(client, db):
    more_lanterns(30)
    following = soup(client.get("/papers/?year=2026&sort=title")).select_one("[rel=next]")["href"]
    assert following == "?year=2026&sort=title&page=2"
    assert len({*titles(client, "year=2026&sort=title"), *titles(client, following[1:])}) == 30
    assert len(titles(client, "page=99")) == 5
    assert len(titles(client, "page=x")) == 25


def test_more_rows_take_no_more_queries(as_curator):
    addresses = ["/", *LISTS, "/benchmarks/alpacaeval-2-0/", "/topics/preference-optimization/", "/methods/dpo/"]
    addresses += ["/overview/", "/compare/?year=2026", "/searches/"]
    addresses += [f"/admin/catalog/{name}/" for name in ("paper", "claim", "papertopic", "benchmark")]

    def query_counts():
        counts = {}
        current_facet_index()  # catching up with an import takes queries of its own
        for address in addresses:
            with CaptureQueriesContext(connection) as queries:
                assert as_curator.get(address).status_code == 200
            counts[address] = len(queries)
        return counts

    more_lanterns(2)
    few = query_counts()
    more_lanterns(10, first=2)
    assert query_counts() == few


def test_a_method_counts_each_of_its_papers_once(client, both):
    more_lanterns(2)

    def counts(query):
        rows = (row.split() for row in texts(client.get(f"/methods/?{query}"), ".ranking tbody tr"))
        return {row[0]: int(row[-1]) for row in rows}

    assert counts("") == {"DPO": 3, "Lantern": 3, "FedAvg": 1, "Mossgate": 1}
    assert counts("topic=federated-learning") == {"FedAvg": 1, "Mossgate": 1}
