"""Every count on a page, against plain SQL, while the catalog is edited at random."""

import random
from contextlib import suppress

import pytest
from django.core.exceptions import ImproperlyConfigured
from django.db import IntegrityError, connection, transaction
from django.db.models import Q
from django.http import QueryDict

from catalog.index.facet_specs import FACETS, INDEXED_NAMES, MetricNames, NamesOf, Source, Years, YesOrNo
from catalog.index.loading import CHOICES
from catalog.models import (
    Annotation,
    Benchmark,
    Claim,
    Column,
    Comparison,
    JournalEntry,
    Method,
    Paper,
    PaperBenchmark,
    PaperLink,
    PaperTable,
    PaperTag,
    PaperTopic,
    Result,
    Status,
    Tag,
    Topic,
    Venue,
)
from catalog.models.ownership import keys_to_paper
from catalog.queries.filtering import facets
from catalog.queries.filtering.fields import dimension_of
from catalog.queries.filtering.filtersets import AnnotationFilter, ClaimFilter, PaperFilter
from catalog.services import editing
from catalog.services.history import change_set
from catalog.services.papers.merging import merge_papers
from catalog.services.taxonomy import tagging
from tests.people import begin_survey, member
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
        baselines = chosen.get("baseline") or chosen.get("and_baseline") or VALUES["baseline"]
        against = [
            OUTCOME.format(keys["baseline", baseline], each) for baseline in baselines for each in chosen["outcome"]
        ]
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


def some(rng, name, most=2):
    return rng.sample(VALUES[name], rng.randint(0, most))


def random_paper(rng, number):
    def random_result():
        benchmarks, kind = some(rng, "benchmark"), rng.choice(VALUES["type"])
        metric, baselines = rng.choice(VALUES["metric"]), some(rng, "baseline", 1)
        return result(rng.randint(1, 99), metric, benchmarks, type=kind, baselines=baselines)

    claims = [
        claim(f"Claim {n} holds.", *(random_result() for _ in range(n)), beats=some(rng, "baseline", 1))
        for n in range(rng.randint(0, 3))
    ]
    return paper(
        f"Paper {number}",
        rng.choice([*VALUES["year"], None]),
        "An opening.",
        *claims,
        topics=some(rng, "topic"),
        uses=some(rng, "benchmark"),
        tags=some(rng, "tag"),
        venue=rng.choice([*VALUES["venue"], None]),
        decision=rng.choice(["oral", "poster", None]),
    )


def edit_at_random(rng, number):
    """Through the services, and behind their back."""

    def one(model):
        return model.objects.filter(
            pk=rng.choice([0, *model.objects.order_by("pk").values_list("pk", flat=True)][-40:])
        )

    def named(name):
        return NAMES[name].named(rng.choice(VALUES[name]))

    first, second = rng.sample(list(Paper.objects.order_by("pk")), 2)
    status = rng.choice(Status.values)
    with change_set("Edited at random") as changes:
        rng.choice(
            [
                lambda: import_survey(random_paper(rng, number)),
                lambda: editing.delete(changes, [first]),
                lambda: merge_papers(changes, first, second),
                lambda: tagging.add_tag(changes, [first.pk, second.pk], named("tag")),
                lambda: tagging.add_link(changes, [first.pk], named("topic")),
                lambda: changes.update(Topic.named(VISION), parent=Topic.named(rng.choice(TOPICS[2:]))),
                lambda: one(PaperTag).delete(),
                lambda: one(PaperTopic).update(status=status),
                lambda: one(PaperBenchmark).update(status=status),
                lambda: one(Claim).update(status=status, kind=rng.choice(VALUES["kind"])),
                lambda: one(Claim).update(paper=first),
                lambda: one(Comparison).delete(),
                lambda: one(Comparison).update(outcome="worse"),
                lambda: one(Result).update(value=rng.randint(1, 50), high=70, metric=rng.choice(VALUES["metric"])),
                lambda: one(Result).delete(),
                lambda: one(Result.baselines.through).delete(),
                lambda: one(Result.benchmarks.through).delete(),
                lambda: one(Claim.benchmarks.through).delete(),
                lambda: one(Paper).update(year=rng.choice(VALUES["year"]), code_links=["https://code.example/"]),
            ]
        )()


def random_filter(rng, filterset_class, names):
    chosen = {}
    for name in rng.sample(names, rng.randint(0, 3)):
        given = rng.choice(
            [each for each in (name, f"not_{name}", f"and_{name}") if each in filterset_class.base_filters]
        )
        chosen[given] = rng.sample(VALUES[name], 1 if given.startswith("and_") else rng.randint(1, 2))
    ranges = {"since": [2024], "min": [60]}
    return chosen | {n: v for n, v in ranges.items() if n in filterset_class.base_filters and rng.random() < 0.2}


def compare_with_sql(rng, filterset_class, names, keys):
    names = [name for name in names if name in VALUES]  # the team's own are counted in tests/team
    chosen, data = random_filter(rng, filterset_class, names), QueryDict(mutable=True)
    for name, values in chosen.items():
        data.setlist(name, list(map(str, values)))
    filterset, is_of_claims = filterset_class(data), filterset_class is ClaimFilter
    assert filterset.problems == {}
    assert sorted(filterset.ordered) == in_sql(is_of_claims, chosen, keys), chosen
    assert filterset.qs.count() == len(filterset.ordered)
    for name in names:
        tally, metrics = filterset.selection.facet(name), filterset.facet_index.names["metric"]
        for value in VALUES[name]:
            number = CHOICES[name].index(value) if name in CHOICES else keys.get((name, value), value)
            counted = tally[metrics.named(value).pk if name == "metric" else number]
            assert counted == len(in_sql(is_of_claims, chosen | {name: [value]}, keys)), (chosen, name, value)


@pytest.mark.django_db(transaction=True)
@pytest.mark.parametrize("seed", range(3))
def test_counts_are_those_of_plain_sql_after_random_edits(seed):
    rng = random.Random(seed)
    import_survey(*(random_paper(rng, number) for number in range(40)))
    keys = {(name, value): model.named(value).pk for name, model in NAMES.items() for value in VALUES[name]}
    for step in range(40):
        if step % 10 == 9:  # the index sees an edit that is then undone, and others take its place in the journal
            with transaction.atomic():
                PaperTag.objects.all().delete()
                compare_with_sql(rng, PaperFilter, facets.OF_PAPERS, keys)
                transaction.set_rollback(True)
        for count in range(rng.randint(1, 3)):
            edit_at_random(rng, f"{step}.{count}")
        compare_with_sql(rng, PaperFilter, facets.OF_PAPERS, keys)
        compare_with_sql(rng, ClaimFilter, facets.OF_CLAIMS, keys)


# What follows knows no facet by name: it writes each one's SQL from its declaration.

LISTS = {Paper: PaperFilter, Claim: ClaimFilter, Annotation: AnnotationFilter}
WITH_SOURCES = [spec for spec in FACETS.values() if spec.sources]


def ids_of(sql):
    with connection.cursor() as cursor:
        cursor.execute(sql)
        return {pk for (pk,) in cursor.fetchall()}


def values_of(spec):
    """By what a filter takes, what the database holds."""
    match spec.values:
        case NamesOf(model) if model is Topic:
            return {name: Topic.named(name).pk for name in TOPICS}
        case NamesOf(model):
            return dict(model.objects.order_by("pk").values_list("slug", "pk")[:3])
        case MetricNames():
            return {name: name for name in VALUES["metric"]}
        case Years():
            return {str(year): year for year in VALUES["year"]}
    return {choice: choice for choice in spec.choices}


def giving(spec, source, stored, owner):
    """SQL for the papers or claims to which a source gives a value."""
    column = connection.ops.quote_name(source.model._meta.get_field(source.field).column)
    if isinstance(spec.values, YesOrNo):
        conditions = [f"{column} IS NOT NULL"]
    elif spec.values == NamesOf(Topic):
        below = f"SELECT id FROM catalog_topic WHERE id = {stored} UNION SELECT t.id FROM catalog_topic t JOIN below"
        conditions = [f"{column} IN (WITH RECURSIVE below AS ({below} ON parent_id = below.id) SELECT id FROM below)"]
    else:
        conditions = [f"{column} = {stored!r}"]
    if source.where:
        meeting = source.model.objects.filter(source.where).values_list("pk", flat=True)
        conditions.append(f"id IN ({', '.join(map(str, [0, *meeting]))})")
    conditions += [LIVE] * issubclass(source.model, PaperLink)
    sql = f"SELECT id FROM {source.model._meta.db_table} WHERE {' AND '.join(conditions)}"
    for key in keys_to_paper(source.model):
        if key.model is owner:
            break
        sql = f"SELECT {key.column} FROM {key.model._meta.db_table} WHERE id IN ({sql})"
        sql += f" AND {LIVE}" * (key.model is Claim and not spec.counts_rejected_claims)
    return sql


def having(model, spec, stored):
    """The rows of a list that have a value."""
    table = model._meta.db_table
    of_papers = [source for source in spec.sources if source.owner is Paper]
    of_claims = [source for source in spec.sources if source.owner is not Paper]
    owner, sources = (Claim, of_claims) if model is Claim and of_claims else (Paper, of_papers or of_claims)
    if owner is Paper and isinstance(spec.values, YesOrNo):
        sources = spec.sources
    test = "NOT IN" if isinstance(spec.values, YesOrNo) and stored == "no" else "IN"
    givers = " UNION ".join(giving(spec, source, stored, owner) for source in sources)
    return ids_of(f"SELECT id FROM {table} WHERE {'id' if model is owner else 'paper_id'} {test} ({givers})")


def listed(model, *names):
    """The rows that a list starts from when it has these filters."""
    hides_rejected = model is Claim and "status" not in names
    return ids_of(f"SELECT id FROM {model._meta.db_table} WHERE {LIVE if hides_rejected else 'true'}")


def filtered(model, **chosen):
    data = QueryDict(mutable=True)
    data.update({name: str(value) for name, value in chosen.items()})
    return LISTS[model](data).checked()


def compare_declared(rng, spec):
    """On every list, beside another filter. Gives the lists on which some value told rows apart."""
    told_apart, values = set(), values_of(spec)
    for model in [Claim] if spec.only_for_claims else LISTS:
        # Filters on results hold for one and the same, which the test above covers.
        others = [each for each in WITH_SOURCES if each is not spec and Result not in each.owners]
        other = rng.choice([each for each in others if model is Claim or not each.only_for_claims])
        other_value, other_stored = rng.choice(list(values_of(other).items()))
        beside = filtered(model, **{other.name: other_value})
        tally, beside_it = beside.selection.facet(spec.name), having(model, other, other_stored)
        shown = {each.value: each.rows for facet in facets.facets(beside, (spec.name,), {}) for each in facet.values}
        for value, stored in values.items():
            rows, case = having(model, spec, stored), (spec.name, value, model.__name__)
            expected = {spec.name: rows}
            expected |= {f"not_{spec.name}": listed(model) - rows} if spec.can_exclude else {}
            expected |= {f"and_{spec.name}": rows} if spec.can_require_each else {}
            for name, ids in expected.items():
                assert set(filtered(model, **{name: value}).ordered) == ids & listed(model, name), (name, *case)
            (number,) = filtered(model, **{spec.name: value}).selection.numbers(spec.name)
            count = len(rows & beside_it & listed(model, spec.name, other.name))
            assert tally[number] == shown.get(value, count) == count, (*case, other.name, other_value)
            told_apart |= {model} if set() < rows & listed(model) < listed(model) else set()
    return told_apart


def rewrite(rng, spec, source):
    """Behind the services' back, and in the source's table alone, so that only its trigger can tell the index."""
    rows, keys = source.model.objects.order_by("pk"), keys_to_paper(source.model)
    ids = list(rows.values_list("pk", flat=True))
    assert ids, f"Give the papers of `declared_papers` some rows of {source.model.__name__}."
    owners = list(keys[0].related_model.objects.order_by("pk").values_list("pk", flat=True)) if keys else []
    stored = [] if isinstance(spec.values, YesOrNo) else list(values_of(spec).values())
    for pk in rng.sample(ids, len(ids) // 2):
        values = {source.field: rng.choice(stored)} if stored else {}
        values |= {keys[0].name: rng.choice(owners)} if owners and rng.random() < 0.3 else {}
        with suppress(IntegrityError), transaction.atomic():
            rows.filter(pk=pk).update(**values)


@pytest.fixture
def declared_papers(db):
    rng = random.Random(0)

    def more(number):
        return {
            "annotations": [{"author": "cleo", "body": "Which split?"}] * (number % 3),
            "identifiers": {"arxiv": f"2403.{90000 + number}"} if number % 3 else {"doi": f"10.1234/{number}"},
            "methods": [{"name": VALUES["baseline"][number % 2]}] * (number % 4 < 2),
            "code_links": ["https://code.example/"] * (number % 2),
        }

    import_survey(*(random_paper(rng, number) | more(number) for number in range(30)))
    for source in Paper.objects.order_by("pk")[::2]:
        PaperTable.objects.create(paper=source, page=1, kind=rng.choice(PaperTable.Kind.values))
    for model in (Claim, PaperTopic, PaperBenchmark, PaperTable):
        ids = list(model.objects.order_by("pk").values_list("pk", flat=True))
        model.objects.filter(pk__in=ids[::5]).update(status="rejected")


def test_every_declared_facet_agrees_with_plain_sql_on_every_list(declared_papers):
    rng = random.Random(0)
    assert [spec.name for spec in FACETS.values() if not spec.sources] == ["outcome"]  # whose SQL stands above
    for spec in WITH_SOURCES:
        told_apart = set()
        for source in spec.sources:
            PaperFilter()  # the index has seen all else
            rewrite(rng, spec, source)
            told_apart |= compare_declared(rng, spec)
        assert told_apart == ({Claim} if spec.only_for_claims else set(LISTS)), f"Vary {spec.name} in declared_papers."


@pytest.mark.parametrize("model", LISTS)
def test_no_filter_is_ignored(db, model):
    """Whatever a list accepts becomes a condition on its rows, or on their papers."""
    import_survey()
    lead = member("lead")
    begin_survey(lead, [lead], list(Paper.objects.all()))
    Column.objects.create(name="Size", slug="size")
    given = {name: next(iter(values_of(spec))) for name, spec in FACETS.items()}
    given |= {"q": "duels", "ask": "duels", "fulltext": "duels", "note": "judge"}
    given |= dict.fromkeys(("paper", "cites", "cited_by"), Paper.objects.first().public_id)
    given |= {"since": 2025, "until": 2025, "added_since": "2025-03-01"}
    given |= {"min": 5, "max": 5, "annotation": "any", "annotation_state": "open", "annotated_by": "cleo", "rating": 1}
    given |= {"metric": "win rate", "survey": "rewards", "filled": "size", "column.size": "large"}

    def conditions(**chosen):
        selection = filtered(model, **chosen).selection
        own = {name: mask.tolist() for name, mask in selection._conditions.items() if name != "papers"}
        return own, list(getattr(selection, "_papers", selection)._conditions)

    for name in filtered(model).filters.keys() - {"sort"}:
        assert conditions(**{name: given[dimension_of(name)]}) != conditions(), name


def test_a_source_that_no_trigger_would_keep_fresh_is_refused():
    with pytest.raises(ImproperlyConfigured, match="one table"):
        Source(Paper, where=Q(text__kind="summary"))
    with pytest.raises(ImproperlyConfigured, match="belong to no paper"):
        Source(Venue, "name")
    assert max(map(len, INDEXED_NAMES)) <= JournalEntry._meta.get_field("kind").max_length
