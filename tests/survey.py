"""A small invented field. Its tagging and claims are given, so that these tests do not depend on extraction."""

from tests.papers import import_records

PREFERENCES, VISION, FEDERATED = "Preference optimization", "Segmentation", "Federated learning"


def result(value, metric="win rate", benchmarks=("ChatArena",), **fields):
    return {"value": value, "unit": "%", "type": "level", "metric": metric, "benchmarks": list(benchmarks), **fields}


def claim(quote, *results, beats=(), matches=(), status="suggested"):
    outcomes = [*((name, "better") for name in beats), *((name, "on par") for name in matches)]
    return {
        "kind": "finding",
        "status": status,
        "quote": quote,
        "results": list(results),
        "benchmarks": sorted({name for each in results for name in each["benchmarks"]}),
        "compared_with": [{"method": name, "outcome": outcome} for name, outcome in outcomes],
    }


def paper(title, year, opening="", *claims, topics=(), uses=(), **fields):
    benchmarks = dict.fromkeys([*uses, *(name for each in claims for name in each["benchmarks"])])
    return {
        "format_version": 1,
        "title": title,
        "abstract": " ".join([opening, *(each["quote"] for each in claims)]).strip(),
        "venue": "ICLR",
        "year": year,
        "claims": list(claims),
        "topics": [{"name": name, "status": "suggested"} for name in topics],
        "benchmarks": [{"name": name, "status": "suggested"} for name in benchmarks],
        "methods": [{"name": title.split(":")[0], "status": "suggested"}] if ":" in title else [],
        **fields,
    }


PAPERS = [
    paper(
        "DPO: Learning from Pairs",
        2023,
        "We tune a policy on pairs of answers, with no reward model.",
        claim("DPO wins 61% of its duels on ChatArena.", result(61)),
        topics=[PREFERENCES],
    ),
    paper(
        "Heron: Paragraph Rewards",
        2025,
        "Annotators disagree on long answers, so we collect paragraph rewards and weigh each annotator.",
        claim(
            "With 7B, Heron wins up to 87% on ChatArena, more than DPO.",
            result(87, bound="up to", condition="7B", baselines=["DPO"]),
            beats=["DPO"],
            status="confirmed",
        ),
        topics=[PREFERENCES],
        authors=[{"name": "Zoë K. Müller", "family": "Müller"}],
        tags=["shortlist"],
        annotations=[{"author": "cleo", "body": "Which judge?"}],
        code_links=["https://code.example/heron"],
    ),
    paper(
        "Plover: Noisy Annotators",
        2026,
        "We model how each annotator errs on long answers, and learn paragraph rewards from them.",
        claim("Plover wins 74% on ChatArena.", result(74, "win rates")),
        claim("It adds 95% to the win rate of ActiveDPO.", result(95, type="change"), beats=["ActiveDPO"]),
        claim("It is as cheap as DPO and beats iterative DPO.", matches=["DPO"], beats=["iterative DPO"]),
        topics=[PREFERENCES],
    ),
    paper(
        "Swift: Preferred Masks",
        2026,
        "People rank masks of street scenes, and a network learns from their ranking.",
        claim("Its error rate on Kerbs is 4%.", result(4, "error rate", ["Kerbs"])),
        topics=[PREFERENCES, VISION],
    ),
    paper(
        "Wren: A Theory of Duels", 2026, "We ask GPT-4o when duels mislead.", topics=[PREFERENCES], uses=["ChatArena"]
    ),
    paper(
        "Stork: Masks on Phones",
        2024,
        "Phones train one network for street scenes together, in C++.",
        claim("Its test error on Kerbs is 9%.", result(9, "test error", ["Kerbs"])),
        topics=[FEDERATED, VISION],
        venue="ICML",
    ),
]


def import_survey(*papers):
    report = import_records(*(papers or PAPERS), extract=False)
    assert not report.refusals


def short(titles):
    return [title.split(":")[0] for title in titles]
