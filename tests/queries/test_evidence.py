import pytest

from catalog.models import Claim, Status
from tests.pages import soup, texts
from tests.papers import command
from tests.survey import claim, import_survey, paper, result

pytestmark = pytest.mark.django_db


def import_results(*results, year=None):
    """One paper for each."""
    import_survey(
        *(paper(f"P{n}", year or 2020 + n % 6, "", claim(f"Number {n}.", each)) for n, each in enumerate(results))
    )


def tables(client, query=""):
    sections = soup(client.get(f"/benchmarks/chatarena/{query}")).select(".evidence:has(table)")
    return {" ".join(each.h3.text.split()): [cell.text for cell in each.select("td.value b")] for each in sections}


def test_only_like_is_ranked_with_like(client):
    import_results(
        *(result(70), result(87, "Win-rate"), result(99, benchmarks=["ChatArena 2.0"])),
        *(result(12.29, type="change"), result(90, type="change"), result(95, type="change", unit="points")),
        *(result(30, "perplexity", unit=None), result(12, "PPL", unit=None)),
        *(result(3, "charm"), result(5, "charm")),
        *(result(91, None), result(92, "performance")),
        result(98, benchmarks=["ChatArena", "Kerbs"]),
    )
    found = tables(client)
    assert list(found)[:3] == ["Perplexity, no unit Ranked", "Changes Not ranked", "Win rate, in % Ranked"]
    assert found == {
        "Win rate, in % Ranked": ["87%", "70%"],
        "Perplexity, no unit Ranked": ["12", "30"],
        "Changes Not ranked": ["90%", "12.29%", "95 points"],
        "Charm, in % Not ranked": ["5%", "3%"],
        "No metric found Not ranked": ["92%", "91%"],
        "Several benchmarks at once Not ranked": ["98%"],
    }
    assert texts(client.get("/benchmarks/chatarena/"), "#versions a") == ["ChatArena 2.0"]


def test_fractions_and_shares_are_not_ranked_with_scores(client):
    import_results(*(result(value, "F1", unit=None) for value in (0.91, 75, 0.95, 80)))
    share = claim("It keeps 96% of the teacher's win rate.", result(96, written="96%", offset=9))
    score = claim("It reaches 60% of win rate.", result(60, written="60%", offset=11))
    import_survey(paper("Small", 2020, "", share, score))
    assert tables(client) == {
        "F1, no unit Ranked": ["80", "75"],
        "F1, from 0 to 1 Ranked": ["0.95", "0.91"],
        "Win rate, in % Not ranked": ["60%"],
        "Shares of something else Not ranked": ["96%"],
    }


def test_variants_of_a_metric_stand_apart(client):
    metrics = ["Recall@100", "R@1", "Recall@1", "AP50", "AP75", "R@2", "R^2", *["time to accuracy", "Hits@50"] * 2]
    import_results(*(result(n, metric) for n, metric in enumerate(metrics)))
    found = tables(client)
    assert {name: values for name, values in found.items() if name.endswith("% Ranked")} == {
        "Recall@1, in % Ranked": ["2%", "1%"],
        "Hits@50, in % Ranked": ["10%", "8%"],
    }
    assert len(found) == 8


def test_a_fall_keeps_its_sign(client):
    import_results(result(21, type="change", written="-21.0%"), result(3, type="change", written="+3%"))
    assert tables(client) == {"Change in win rate, in % Not ranked": ["+3%", "−21.0%"]}


def test_ties_share_a_rank_and_filters_and_rejections_count(client):
    import_results(result(60), result(80), result(80), result(70))
    assert texts(client.get("/benchmarks/chatarena/"), "td.rank") == ["1", "1", "3", "4"]
    Claim.objects.filter(quote="Number 1.").update(status=Status.REJECTED)
    page = client.get("/benchmarks/chatarena/?since=2021")
    assert texts(page, "td.value b") == ["80%", "70%"]
    assert texts(page, ".answer h2")[0] == "3 papers use it, 2 give a number, 0 checked"


@pytest.mark.parametrize(
    ("results", "year", "dots"),
    [
        ([result(1), result(2), result(3)], None, 3),
        ([result(0), result(0), result(0)], None, 3),
        ([result(1), result(2), result(3, "accuracy")], None, 0),
        ([result(n, type="change") for n in range(3)], None, 0),
        ([result(1), result(2), result(3)], 2026, 0),
    ],
)
def test_a_plot_needs_three_papers_that_compare_over_time(client, results, year, dots):
    import_results(*results, year=year)
    assert len(soup(client.get("/benchmarks/chatarena/")).select("circle")) == dots


def test_every_number_can_be_reached(client):
    import_results(*(result(n) for n in range(30)), *(result(n, f"skill {chr(97 + n // 4)}") for n in range(48)))
    page = soup(client.get("/benchmarks/chatarena/"))
    links = [link["href"] for link in page.select(".evidence a[href*='group=']")]
    quotes = {quote.text for quote in page.select(".quoted")}
    assert len(quotes) < 78
    for address in (f"{link}&page={number}" for link in links for number in (1, 2)):
        quotes.update(texts(client.get(address), ".quoted"))
    assert len(quotes) == 78


def test_fspo_never_outranks_drift(client, shared):
    command("import_seeds", str(shared / "seeds"))
    pages = {slug: client.get(f"/benchmarks/{slug}/") for slug in ("alpacaeval", "alpacaeval-2-0")}
    assert texts(pages["alpacaeval"], "td.value b") == ["87%"]
    assert texts(pages["alpacaeval-2-0"], "td.value b") == ["+12.29%", "+8.95%"]
    assert [texts(page, "td.rank") for page in pages.values()] == [[], []]
