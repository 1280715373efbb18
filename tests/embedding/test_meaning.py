"""Questions and likeness with the model."""

import numpy as np
import pytest

from catalog.index.facet_index import current_facet_index
from catalog.models import Paper
from catalog.queries.searching.similar import likeness
from tests.pages import texts
from tests.papers import command
from tests.people import titled
from tests.subjects import SUBJECTS, asked
from tests.survey import import_survey, paper, short

PARAPHRASES = {
    "AI that lies about what it wants": "Fibber",
    "cheaper LLM inference at low precision": "Thrift",
    "protein shapes": "Fold",
    "writing music": "Lyre",
    "weather prediction": "Gale",
}


@pytest.fixture
def papers(db, model):
    import_survey(*SUBJECTS)
    command("embed")


def test_other_words_find_the_paper(client, papers, settings):
    assert {question: asked(client, question)[0] for question in PARAPHRASES} == PARAPHRASES
    assert "Lyre" not in asked(client, "protein shapes")
    page = client.get("/papers/", {"ask": "AI that lies about what it wants"})
    assert texts(page, "#search-kind")[0] == "The closest papers by meaning and words. Show exact matches only"
    assert "None of them is very close" in texts(client.get("/papers/?ask=tax+law+in+Ohio"), "#search-kind")[0]
    assert texts(page, ".snippet")[0] == "A linear probe exposes 90% of the deception."
    other = client.get("/papers/", {"ask": "hiding its real aim from supervisors"})
    assert texts(other, ".snippet")[0].startswith("A language model can conceal")
    settings.EMBEDDING_MODEL = ""
    assert [question for question, first in PARAPHRASES.items() if first in asked(client, question)] == []


def test_claims_of_one_paper_are_told_apart(client, papers):
    for question, quote in {
        "catching an AI that lies": "A linear probe exposes 90% of the deception.",
        "lie detector for a notebook computer": "The probe runs on one laptop.",
    }.items():
        assert texts(client.get("/claims/", {"ask": question}), ".quote")[0] == quote


def test_a_facets_count_is_what_choosing_it_gives(client, papers):
    question = "machines with legs"
    counts = dict(
        each.rstrip("−").split() for each in texts(client.get("/papers/", {"ask": question}), "#facet-year .value")
    )
    assert {"2022", "2023"} <= counts.keys()
    assert {year: str(len(asked(client, question, year=year))) for year in counts} == counts


def test_a_paper_that_waits_is_found_by_its_words(client, papers):
    import_survey(paper("Magma: Forecasting Eruptions", 2026, "We listen to volcanoes."))
    page = client.get("/papers/", {"ask": "how to forecast an eruption of a volcano"})
    assert short(texts(page, ".row h2"))[0] == "Magma"
    assert "9 of 10 papers done" in texts(page, ".embedding")[0]
    assert "Magma" not in asked(client, "lava")
    command("embed")
    assert asked(client, "lava")[0] == "Magma"
    assert texts(client.get("/papers/?ask=lava"), ".embedding") == []


def test_likeness_needs_no_shared_word(client, papers):
    gait = titled("Gait")
    page = client.get(gait.get_absolute_url())
    assert (short(texts(page, "#similar a"))[0], texts(page, ".likeness")[0]) == ("Stride", "Close in meaning")
    assert short(texts(client.get(f"/similar/?paper={gait.public_id}"), ".row h2")) == ["Stride"]
    pasted = client.post("/similar/text/", {"text": "Compressing LLMs to low precision makes inference affordable."})
    assert (short(texts(pasted, ".row h2"))[0], texts(pasted, ".headline")[0]) == (
        "Thrift",
        "Latency falls by half at the same perplexity.",
    )
    assert texts(client.post("/similar/text/", {"text": "Bake the sourdough for an hour."}), ".row") == []
    ids = np.array(Paper.objects.exclude(pk=gait.pk).values_list("pk", flat=True))
    for examples, keywords, first in (([gait.pk], [], "Stride"), ([], ["biology", "proteins"], "Fold")):
        assert ids[likeness(current_facet_index(), np.array(examples, int), keywords, ids).argmax()] == titled(first).pk
