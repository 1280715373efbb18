import csv
import io

import pytest

from catalog.models import Benchmark, Paper, Result
from tests.pages import texts
from tests.papers import command
from tests.survey import claim, import_survey, paper, result

pytestmark = [pytest.mark.django_db, pytest.mark.any_database]


def import_on(benchmark, *results):
    numbers = (each | {"benchmarks": [benchmark]} for each in results)
    import_survey(*(paper(f"{benchmark} P{n}: A", 2026, "", claim(f"No. {n}.", r)) for n, r in enumerate(numbers)))


def exported(query):
    written = command("export_catalog", "--list", "evidence", "--format", "csv", "--filter", query)
    return list(csv.DictReader(io.StringIO(written.lstrip("\ufeff"))))


def test_scores_rank_by_the_usual_metric_and_gains_stand_above_losses(client):
    import_on(
        "GSM8K",
        *(result(28, "accuracy"), result(94, "zero-shot Pass@1", written="94.00%"), result(90.8, None, unit=None)),
        *(result(67, "performance"), result(340, None, unit=None), result(2.1, None, unit=None)),
        result(49, "accuracy", type="change", direction="down"),
        result(3, "latency", type="change", unit="x", direction="down"),
        result(2.5, None, type="change", written="+2.5%"),
    )
    page = client.get("/benchmarks/gsm8k/")
    assert texts(page, ".evidence:not(.folded *) td.value") == [
        *("94.00% Pass@1 0-shot", "90.8 accuracy assumed", "67% accuracy assumed", "28% accuracy"),
        *("+2.5% accuracy assumed better", "3× lower latency better", "−49% accuracy worse"),
    ]
    assert sorted(texts(page, ".folded td.value b")) == ["2.1", "340"]
    assert texts(page, "td.system")[0] == "GSM8K P1 assumed"

    rows = exported("benchmark=gsm8k&group=changes")
    assert [(row["figure"], row["verdict"], row["assumed_metric"], row["system_is_assumed"]) for row in rows] == [
        ("'+2.5%", "better", "accuracy", "yes"),
        ("3× lower", "better", "", "yes"),
        ("−49%", "worse", "", "yes"),
    ]
    assert len(exported("benchmark=gsm8k&group=zero-shot-pass-1_level_%25")) == 4
    printed = command("export_catalog", "--list", "evidence", "--format", "markdown", "--filter", "benchmark=gsm8k")
    assert all(words in printed for words in ("90.8 (metric assumed)", "−49% (worse)", "P1 (assumed)"))
    assert texts(client.get("/claims/?direction=up"), ".numbers .figure") == ["+2.5%"]
    assert sorted(texts(client.get("/claims/?direction=down"), ".numbers .verdict")) == ["better", "worse"]

    Benchmark.objects.update(usual_metric="perplexity")
    assert texts(client.get("/benchmarks/gsm8k/"), ".evidence:not(.folded *) td.rank ~ .value b") == [
        "2.1",
        "90.8",
        "340",
    ]


def test_resolutions_stand_apart_and_steps_do_not(client):
    def fid(value, metric="FID", **fields):
        return result(value, metric, unit=None, **fields)

    import_on("ImageNet", fid(1.1, condition="at 512×512"), fid(1.5, condition="256 px"), fid(1.7, "256x256 FID"))
    import_on("ImageNet-256", fid(3, "1-step FID"), fid(2, "one-step FID"), fid(1.4, None))
    page = client.get("/benchmarks/imagenet-256/")
    assert texts(page, "td.value") == ["1.4 FID assumed", "1.5 FID", "1.7 FID", "2 FID 1 step", "3 FID 1 step"]
    assert "5 papers use it, 5 give a number, 0 checked" in texts(page, "h2")
    assert [row["rank"] for row in exported("benchmark=imagenet-256")] == list("12345")
    assert len(texts(client.get("/table/?benchmark=imagenet-256"), ".method-table td p")) == 5
    assert texts(page, "#versions a") == ["ImageNet"]
    page = client.get("/benchmarks/imagenet/")
    assert texts(page, ".evidence h3") == ["FID at 512 px, no unit Not ranked"]
    assert texts(page, "#versions a") == texts(page, "#resolutions a") == ["ImageNet-256"]
    assert not texts(page, "#usual-metric")[0].startswith("Usual")

    faster = result(3, "latency", ["ImageNet"], type="change", unit="x", direction="down", written="3x", offset=18)
    import_survey(paper("Swift: B", 2026, "", claim("At 256×256, it is 3x faster on ImageNet.", faster)))
    assert texts(client.get("/benchmarks/imagenet-256/"), "td.value b")[-1] == "3× lower"

    import_on("ImageNet-512", fid(1.3))  # takes over a number that the index has already
    assert texts(client.get("/benchmarks/imagenet-512/"), "td.value b") == ["1.1", "1.3"]
    assert texts(client.get("/benchmarks/imagenet/"), "td.value b") == ["3× lower"]


def test_a_doubtful_verdict_is_withheld_everywhere(client):
    def change(quote, value, metric, direction, bound=None, **fields):
        number = result(value, metric, ["Kerbs"], type="change", direction=direction, bound=bound)
        return claim(quote, number, **fields)

    claims = [
        change("It has a 1% throughput loss.", 1, "throughput loss", "down"),
        change("It stays within 2%.", 2, "accuracy", "down", "under"),
        change("It outperforms Owl by 3% on many tokens.", 3, "tokens", "up"),
        change("It improves recall at a 4% drop in accuracy.", 4, "accuracy", "down"),
        change("It outperforms Owl, for 5% in latency.", 5, "latency", "up", status="confirmed"),
        change("Its training loss is 6% lower.", 6, "training loss", "down"),
        change("It is 7% down.", 7, None, "down"),
    ]
    import_survey(paper("Heron: A", 2026, "", *claims))
    expected = ["−1% throughput", "under −2% accuracy", "+3% tokens", "−4% accuracy (worse)", "+5% latency (worse)"]
    expected += ["−6% training loss (better)", "−7% (no metric found)"]
    written = command("export_catalog", "--list", "claims", "--format", "csv")
    assert [each for each in expected if f"{each} on Kerbs" not in written] == []
    for address in ("/claims/", "/benchmarks/kerbs/?group=changes"):
        page = client.get(address)
        assert sorted(texts(page, ".verdict")) == ["better", "worse", "worse"]
        assert "no metric found" in page.text


def test_an_average_stands_once_side_by_side(client):
    import_survey(paper("Heron: A", 2026, "", claim("It averages 52.", result(52, benchmarks=["Kerbs", "Lanes"]))))
    query = f"paper={Paper.objects.get().public_id}"
    assert texts(client.get(f"/compare/?{query}"), ".matrix td p a b") == [Result.objects.get().figure]
    written = command("export_catalog", "--list", "comparison", "--format", "markdown", "--filter", query)
    assert (written.count("52%"), "52% win rate on Kerbs, Lanes" in written) == (1, True)
