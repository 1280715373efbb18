"""Every count on a page, against plain SQL, while the catalog is edited at random."""

import random

import pytest
from django.db import connection, transaction
from django.http import QueryDict

from catalog.index.loading import CHOICES
from catalog.models import (
    Benchmark,
    Claim,
    Comparison,
    Method,
    Paper,
    PaperBenchmark,
    PaperTag,
    PaperTopic,
    Result,
    Status,
    Tag,
    Topic,
    Venue,
)
from catalog.queries import facets
from catalog.queries.filtersets import ClaimFilter, PaperFilter
from catalog.services import editing, filing
from catalog.services.history import change_set
from catalog.services.merging import merge_papers
from tests.survey import FEDERATED, PREFERENCES, VISION, claim, import_survey, paper, result

TOPICS = [PREFERENCES, VISION, FEDERATED, "Computer vision", "Alignment and safety"]
NAMES = {"topic": Topic, "benchmark": Benchmark, "baseline": Method, "tag": Tag, "venue": Venue}
VALUES = {
    **CHOICES,
    "topic": TOPICS,
    "benchmark": ["Kerbs", "ChatArena", "Marsh"],
    "baseline": ["DPO", "PPO"],
    "tag": ["red", "blue"],
    "venue": ["ICLR", "ICML"],
    "year": [2023, 2024, 2025],
    "metric": ["accuracy", "F1"],
}
LIVE = "status != 'rejected'"
HAS_NUMBER = "EXISTS (SELECT 1 FROM catalog_result r WHERE r.claim_id = c.id)"
# Whether the paper `p`, the claim `c` or the result `r` has a value.
OF_PAPER = {
    "venue": "p.venue_id = {}",
    "year": "p.year = {}",
    "decision": "p.decision = '{}'",
    "code": "(CAST(p.code_links AS TEXT) != '[]') = ('{}' = 'yes')",
    "tag": "p.id IN (SELECT paper_id FROM catalog_papertag WHERE tag_id = {})",
    "topic": f"p.id IN (SELECT paper_id FROM catalog_papertopic WHERE {LIVE} AND topic_id IN (WITH RECURSIVE below AS "
    "(SELECT id FROM catalog_topic WHERE id = {} UNION SELECT t.id FROM catalog_topic t JOIN below ON parent_id = "
    "below.id) SELECT id FROM below))",
}
OF_RESULT = {
    "metric": "r.metric = '{}'",
    "type": "r.type = '{}'",
    "benchmark": "r.id IN (SELECT result_id FROM catalog_result_benchmarks WHERE benchmark_id = {0})",
    "min": "coalesce(r.high, r.value) >= {}",
}
ANY_RESULT = "c.id IN (SELECT claim_id FROM catalog_result r WHERE {})"
OF_CLAIM = {
    "kind": "c.kind = '{}'",
    "status": "c.status = '{}'",
    "numbers": HAS_NUMBER + " = ('{}' = 'yes')",
    "metric": ANY_RESULT.format(OF_RESULT["metric"]),
    "benchmark": "c.id IN (SELECT claim_id FROM catalog_claim_benchmarks WHERE benchmark_id = {0}) OR "
    + ANY_RESULT.format(OF_RESULT["benchmark"]),
    "baseline": "c.id IN (SELECT claim_id FROM catalog_comparison WHERE method_id = {0}) OR "
    + ANY_RESULT.format("r.id IN (SELECT result_id FROM catalog_result_baselines WHERE method_id = {0})"),
}
OUTCOME = (
    f"({OF_CLAIM['baseline']}) AND "
    "coalesce((SELECT outcome FROM catalog_comparison WHERE claim_id = c.id AND method_id = {0}), 'unstated') = '{1}'"
)
ANY_CLAIM = "p.id IN (SELECT paper_id FROM catalog_claim c WHERE {})"
BY_CLAIMS = {
    "benchmark": f"p.id IN (SELECT paper_id FROM catalog_paperbenchmark WHERE {LIVE} AND benchmark_id = {{}})",
    "status": ANY_CLAIM.format(OF_CLAIM["status"]),
    "kind": ANY_CLAIM.format(f"{LIVE} AND {OF_CLAIM['kind']}"),
    "baseline": ANY_CLAIM.format(f"{LIVE} AND ({OF_CLAIM['baseline']})"),
    "numbers": "(" + ANY_CLAIM.format(f"{LIVE} AND {HAS_NUMBER}") + ") = ('{}' = 'yes')",
}


def in_sql(is_of_claims, chosen, keys):
    tests = OF_PAPER | (OF_CLAIM if is_of_claims else BY_CLAIMS)

    def any_of(test, name, values):
        return "coalesce(" + " OR ".join(f"({test.format(keys.get((name, v), v))})" for v in values) + ", false)"

    conditions = [f"c.{LIVE}"] if is_of_claims and "status" not in chosen else ["true"]
    for name, values in chosen.items():
        prefix, _, plain = name.rpartition("_")
        if name == "since":
            conditions.append(f"p.year >= {values[0]}")
        elif plain in tests:
            conditions.append(("NOT " if prefix == "not" else "") + any_of(tests[plain], plain, values))
    if "outcome" in chosen:
        rivals = chosen.get("baseline") or chosen.get("and_baseline") or VALUES["baseline"]
        against = [OUTCOME.format(keys["baseline", rival], each) for rival in rivals for each in chosen["outcome"]]
        conditions.append(any_of("{}", "", against))
    if {"metric", "type", "min"} & chosen.keys():
        on_one = " AND ".join(any_of(test, name, chosen[name]) for name, test in OF_RESULT.items() if name in chosen)
        conditions.append(ANY_RESULT.format(on_one))
    rows = (
        "c.id FROM catalog_claim c JOIN catalog_paper p ON p.id = c.paper_id"
        if is_of_claims
        else "p.id FROM catalog_paper p"
    )
    with connection.cursor() as cursor:
        cursor.execute(f"SELECT {rows} WHERE {' AND '.join(conditions)} ORDER BY 1")
        return [pk for (pk,) in cursor.fetchall()]


def some(chance, name, most=2):
    return chance.sample(VALUES[name], chance.randint(0, most))


def random_paper(chance, number):
    def random_result():
        benchmarks, kind = some(chance, "benchmark"), chance.choice(VALUES["type"])
        metric, baselines = chance.choice(VALUES["metric"]), some(chance, "baseline", 1)
        return result(chance.randint(1, 99), metric, benchmarks, type=kind, baselines=baselines)

    claims = [
        claim(f"Claim {n} holds.", *(random_result() for _ in range(n)), beats=some(chance, "baseline", 1))
        for n in range(chance.randint(0, 3))
    ]
    return paper(
        f"Paper {number}",
        chance.choice([*VALUES["year"], None]),
        "An opening.",
        *claims,
        topics=some(chance, "topic"),
        uses=some(chance, "benchmark"),
        tags=some(chance, "tag"),
        venue=chance.choice([*VALUES["venue"], None]),
        decision=chance.choice(["oral", "poster", None]),
    )


def edit_at_random(chance, number):
    """Through the services, and behind their back."""

    def one(model):
        return model.objects.filter(
            pk=chance.choice([0, *model.objects.order_by("pk").values_list("pk", flat=True)][-40:])
        )

    def named(name):
        return NAMES[name].named(chance.choice(VALUES[name]))

    first, second = chance.sample(list(Paper.objects.order_by("pk")), 2)
    status = chance.choice(Status.values)
    with change_set("Edited at random") as changes:
        chance.choice(
            [
                lambda: import_survey(random_paper(chance, number)),
                lambda: editing.delete(changes, [first]),
                lambda: merge_papers(changes, first, second),
                lambda: filing.add_tag(changes, [first.pk, second.pk], named("tag")),
                lambda: filing.add_link(changes, [first.pk], named("topic")),
                lambda: changes.update(Topic.named(VISION), parent=Topic.named(chance.choice(TOPICS[2:]))),
                lambda: one(PaperTag).delete(),
                lambda: one(PaperTopic).update(status=status),
                lambda: one(PaperBenchmark).update(status=status),
                lambda: one(Claim).update(status=status, kind=chance.choice(VALUES["kind"])),
                lambda: one(Claim).update(paper=first),
                lambda: one(Comparison).delete(),
                lambda: one(Comparison).update(outcome="worse"),
                lambda: one(Result).update(
                    value=chance.randint(1, 50), high=70, metric=chance.choice(VALUES["metric"])
                ),
                lambda: one(Result).delete(),
                lambda: one(Result.baselines.through).delete(),
                lambda: one(Result.benchmarks.through).delete(),
                lambda: one(Claim.benchmarks.through).delete(),
                lambda: one(Paper).update(year=chance.choice(VALUES["year"]), code_links=["https://code.example/"]),
            ]
        )()


def random_filter(chance, filterset_class, names):
    chosen = {}
    for name in chance.sample(names, chance.randint(0, 3)):
        given = chance.choice(
            [each for each in (name, f"not_{name}", f"and_{name}") if each in filterset_class.base_filters]
        )
        chosen[given] = chance.sample(VALUES[name], 1 if given.startswith("and_") else chance.randint(1, 2))
    ranges = {"since": [2024], "min": [60]}
    return chosen | {n: v for n, v in ranges.items() if n in filterset_class.base_filters and chance.random() < 0.2}


def compare_with_sql(chance, filterset_class, names, keys):
    names = [name for name in names if name in VALUES]  # the team's own are counted in tests/team
    chosen, data = random_filter(chance, filterset_class, names), QueryDict(mutable=True)
    for name, values in chosen.items():
        data.setlist(name, list(map(str, values)))
    filterset, is_of_claims = filterset_class(data), filterset_class is ClaimFilter
    assert filterset.problems == {}
    assert sorted(filterset.ordered) == in_sql(is_of_claims, chosen, keys), chosen
    assert filterset.qs.count() == len(filterset.ordered)
    for name in names:
        tally, metrics = filterset.selection.facet(name), filterset.facts.names["metric"]
        for value in VALUES[name]:
            number = CHOICES[name].index(value) if name in CHOICES else keys.get((name, value), value)
            counted = tally[metrics.named(value).pk if name == "metric" else number]
            assert counted == len(in_sql(is_of_claims, chosen | {name: [value]}, keys)), (chosen, name, value)


@pytest.mark.django_db(transaction=True)
@pytest.mark.parametrize("seed", range(3))
def test_counts_are_those_of_plain_sql_after_random_edits(seed):
    chance = random.Random(seed)
    import_survey(*(random_paper(chance, number) for number in range(40)))
    keys = {(name, value): model.named(value).pk for name, model in NAMES.items() for value in VALUES[name]}
    for step in range(40):
        if step % 10 == 9:  # the index sees an edit that is then undone, and others take its place in the journal
            with transaction.atomic():
                PaperTag.objects.all().delete()
                compare_with_sql(chance, PaperFilter, facets.OF_PAPERS, keys)
                transaction.set_rollback(True)
        for count in range(chance.randint(1, 3)):
            edit_at_random(chance, f"{step}.{count}")
        compare_with_sql(chance, PaperFilter, facets.OF_PAPERS, keys)
        compare_with_sql(chance, ClaimFilter, facets.OF_CLAIMS, keys)
