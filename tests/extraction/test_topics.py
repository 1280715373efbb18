import math
from collections import Counter
from dataclasses import replace

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from catalog.extraction.topics import TopicSuggester
from catalog.extraction.topics.model import WEIGHTS_FILE, Estimate, load_model
from catalog.extraction.topics.phrases import PhraseFinder, phrase_key, tokenize
from catalog.extraction.topics.suggester import MAX_LEARNED_TOPICS, choose
from catalog.extraction.topics.wording import MIN_LENGTH, WEIGHT_STEP, terms
from catalog.extraction.training import topics as training
from catalog.extraction.training import topics_corpus as corpus
from catalog.extraction.vocabulary import KnownTopic, VocabularyError, load_vocabulary
from catalog.text.names import name_key

TREE = load_vocabulary().topics
SUGGESTER = TopicSuggester(TREE)

FEDERATED = (
    "Federated learning trains one model across many clients that keep their data. We propose a rule for averaging "
    "client updates that needs fewer communication rounds when the clients' data differ."
)
MODALITIES = (
    "The alignment of image and audio features is poor when one modality is missing. We propose a cross-modal "
    "alignment loss that pulls paired embeddings together, and show that better alignment improves multimodal fusion."
)
VALUES = (
    "Alignment of large language models with human values relies on costly feedback. We propose an alignment method "
    "that makes an LLM helpful and honest from a few written principles."
)


def suggested(text, title="", tree=None):
    return [topic.name for topic in (SUGGESTER if tree is None else TopicSuggester(tree)).suggest(title, text)]


def edited(topic_name, **changes):
    return [replace(topic, **changes) if topic.name == topic_name else topic for topic in TREE]


def test_the_tree_has_two_levels_of_a_size_that_people_can_browse():
    areas = {topic.name for topic in TREE if not topic.parent}
    assert 18 <= len(areas) <= 24
    assert 150 <= len(TREE) - len(areas) <= 250
    assert {topic.parent for topic in TREE} == {None, *areas}


@pytest.mark.parametrize("key", [name_key, phrase_key])
def test_no_name_points_to_two_topics(key):
    owners = Counter(found for topic in TREE for found in {key(name) for name in (topic.name, *topic.aliases)})
    assert [name for name, count in owners.items() if count > 1] == []


@pytest.mark.parametrize(
    ("text", "topic"),
    [
        (FEDERATED, "Federated learning"),
        (VALUES, "Language model alignment"),
        (MODALITIES, "Multimodal learning"),
        ("We make a model unlearn a forget set, and test whether unlearning survives.", "Machine unlearning"),
        ("DPO overfits noisy preference pairs. We repair DPO with a margin for each pair.", "Preference optimization"),
        ("We teach a quadruped robot to walk on ice, with a gait that recovers from slips.", "Locomotion"),
    ],
)
def test_finds_the_subject_without_a_title(text, topic):
    assert topic in suggested(text)


def test_alignment_of_modalities_is_not_alignment_of_language_models():
    assert "Language model alignment" not in suggested(MODALITIES)
    assert "Language model alignment" not in suggested(MODALITIES, "Better Alignment of Sound and Images")


def test_an_acronym_is_read_in_its_context():
    text = "We jailbreak safe LLMs with harmful prompts. The attack success rate (ASR) doubles, and ASR stays high."
    assert "Jailbreaks and red teaming" in suggested(text)
    assert "Speech recognition" not in suggested(text)


def test_a_title_alone_is_enough():
    assert "Conformal prediction" in suggested("", "Conformal Prediction for Small Samples")


def test_the_subject_ranks_above_a_passing_mention():
    found = suggested(FEDERATED + " It may also help in fields such as robotics, summarization and clustering.")
    assert found[0] == "Federated learning"
    assert "Summarization" not in found


@pytest.mark.parametrize("text", ["", " ", "...", "Abstract unavailable", "Preface", "The cat sat on the mat."])
def test_a_text_without_a_subject_gets_no_topic(text):
    assert suggested(text) == []


def test_a_topic_that_a_curator_adds_is_suggested_from_one_mention():
    tree = [*TREE, KnownTopic("Beekeeping", "Science and applications", ("hive monitoring",))]
    assert {"Beekeeping", "Federated learning"} <= set(suggested(FEDERATED + " We apply it to beekeeping.", tree=tree))
    assert "Beekeeping" in suggested(FEDERATED, "Hive-Monitoring at Scale", tree)
    assert "Beekeeping" not in suggested(FEDERATED, tree=tree)


def test_an_added_topic_is_not_crowded_out():
    crowded = ". ".join(f"We study {topic.name} and improve {topic.name}" for topic in TREE[:40])
    assert "Beekeeping" in suggested(crowded + " for beekeeping.", tree=[*TREE, KnownTopic("Beekeeping")])


@pytest.mark.parametrize("alias", ["gossip averaging", "communication rounds", "federated"])
def test_an_alias_that_a_curator_adds_is_suggested(alias):
    assert "Robotics" in suggested(FEDERATED + " It uses gossip averaging.", tree=edited("Robotics", aliases=(alias,)))


def test_a_renamed_topic_keeps_what_was_learned_and_answers_to_its_new_name():
    tree = edited("Federated learning", name="Collaborative training", aliases=("Federated learning",))
    assert "Collaborative training" in suggested(FEDERATED, tree=tree)
    assert "Federated learning" not in suggested(FEDERATED, tree=tree)
    assert "Collaborative training" in suggested("A note on collaborative training.", tree=tree)


def test_a_renamed_topic_is_known_by_its_aliases_when_the_old_name_is_gone():
    assert "Value tuning" in suggested(VALUES, tree=edited("Language model alignment", name="Value tuning"))


def test_a_deleted_topic_is_not_suggested_and_a_merged_one_is_suggested_once():
    without = [topic for topic in TREE if topic.name != "Federated learning"]
    assert "Federated learning" not in suggested(FEDERATED, tree=without)
    merged = [replace(t, aliases=("Federated learning",)) if t.name == "Distributed training" else t for t in without]
    assert suggested(FEDERATED, tree=merged).count("Distributed training") == 1


def test_a_removed_alias_no_longer_counts_as_a_mention():
    suggester = TopicSuggester(edited("State space models", aliases=("SSM",)))
    assert "State space models" in SUGGESTER.lexicon.mentions(tokenize("Mamba"))
    assert not suggester.lexicon.mentions(tokenize("Mamba"))


def test_a_tree_of_ones_own_works_without_any_trained_topic():
    assert suggested(FEDERATED, tree=[]) == []
    assert suggested("We compile C++ faster.", tree=[KnownTopic("C++"), KnownTopic("C#"), KnownTopic("?!")]) == ["C++"]


@pytest.mark.parametrize(
    ("phrase", "text", "found"),
    [
        ("fine-tuned model", "Finetuned models", True),
        ("behavior modeling", "behaviour modelling", True),
        ("policy optimization", "Policy Optimisation", True),
        ("Schrodinger bridge", "Schrödinger bridges", True),
        ("GAN", "two GANs", True),
        ("ART", "state of the art", False),
        ("world model", "the real world. Models fail", False),
        ("graph", "a paragraph", False),
    ],
)
def test_phrases_match_whatever_their_spelling(phrase, text, found):
    assert bool(list(PhraseFinder([phrase]).find(tokenize(text)))) == found


def test_only_the_best_of_weak_candidates_is_given():
    assert choose({"a": Estimate(0.01, 0.45), "b": Estimate(0.01, 0.5)}) == ["b"]
    assert choose({"a": Estimate(0.01, 0.05)}) == []


@given(st.text(), st.lists(st.sampled_from([topic.name for topic in TREE]) | st.text(), max_size=30).map(" ".join))
def test_any_text_gives_a_few_distinct_topics_best_first(title, text):
    found = SUGGESTER.suggest(title, text)
    confidences = [topic.confidence for topic in found]
    assert len({topic.name for topic in found}) == len(found) <= MAX_LEARNED_TOPICS
    assert confidences == sorted(confidences, reverse=True)
    assert all(0 < confidence <= 1 for confidence in confidences)


@pytest.mark.parametrize("piece", ["a", "large language ", "LLM, ", ".", "ﾞ ", "+"])
def test_a_very_long_text_is_read(piece):
    assert len(suggested(piece * 50_000)) <= MAX_LEARNED_TOPICS


def test_the_weights_are_small_and_built_from_the_present_tree_and_cues():
    model = load_model()
    assert WEIGHTS_FILE.stat().st_size < 1_500_000
    assert model.names == {topic.name: [topic.name, *topic.aliases] for topic in TREE}
    assert model.areas == {topic.name: topic.parent for topic in TREE}
    assert model.phrases == training.read_phrases(model.names)


def test_saved_weights_load_unchanged(tmp_path):
    load_model().save(tmp_path / "weights.npz")
    loaded = load_model(tmp_path / "weights.npz")
    assert np.array_equal(loaded.wording.weights, load_model().wording.weights)
    assert TopicSuggester(TREE, loaded).suggest("", VALUES) == SUGGESTER.suggest("", VALUES)


def test_a_cue_for_an_unknown_topic_stops_training(tmp_path):
    (tmp_path / "cues.toml").write_text('"Beekeeping" = ["hive"]')
    with pytest.raises(VocabularyError, match="Beekeeping"):
        training.read_phrases({"Robotics": ["Robotics"]}, tmp_path / "cues.toml")


def test_verdicts_name_topics_of_the_tree_and_no_test_paper():
    verdicts = corpus.read_verdicts()
    assert {topic for judged in verdicts.values() for topic in judged} <= {topic.name for topic in TREE}
    assert all(corpus.split_of(paper_id) != "test" for paper_id in verdicts if "/" not in paper_id)


def test_wording_is_scored_on_the_terms_that_training_counts():
    wording = load_model().wording
    title, text = tokenize("Graph neural networks"), tokenize("We prune graph neural networks. Networks of zzyzx.")
    values = {
        wording.rows[term]: count * wording.idf[wording.rows[term]]
        for term, count in terms(title, text).items()
        if term in wording.rows
    }
    totals = sum(value * wording.weights[row].astype(float) for row, value in values.items())
    expected = wording.intercepts + WEIGHT_STEP * totals / max(math.hypot(*values.values()), MIN_LENGTH)
    assert wording.scores(title, text) == pytest.approx(expected, abs=1e-5)
