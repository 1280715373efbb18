import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from catalog.extraction.kinds import SentenceClassifier
from catalog.extraction.kinds.features import sentence_features
from catalog.extraction.kinds.model import KINDS, SentenceModel
from catalog.extraction.kinds.network import VIEWS, Layers, scores
from catalog.extraction.kinds.words import tokens_of, words_of
from catalog.extraction.learnt import softmax
from catalog.extraction.training.kinds_fitting import KindsSample, gradients
from catalog.text.sentences import sentence_spans

CLAIM_KINDS = {"contribution", "finding", "theory"}


@pytest.fixture(scope="module")
def classifier():
    return SentenceClassifier()


def classified(classifier, *sentences):
    text = " ".join(sentences)
    return classifier.classify(text, sentence_spans(text))


TEXTS = {
    "an abstract": [
        ("background", "Maps drawn by drones go stale within weeks."),
        ("background", "However, existing update methods need a full new survey."),
        ("contribution", "We propose Patchwork, a framework that redraws only what has changed."),
        ("method", "Patchwork first compares tiles and then plans a route over the doubtful ones."),
        ("theory", "We prove that the route is within a constant factor of the shortest."),
        ("finding", "Experiments in four towns show that Patchwork outperforms full surveys."),
        ("other", "Code is available at https://example.org/patchwork."),
    ],
    "a part of the method is no contribution": [
        ("background", "Subtitles often lag behind speech."),
        ("contribution", "We present LipLock, a model that retimes them."),
        ("method", "Specifically, we design a gating module that weighs sound against lip movement."),
        ("finding", "LipLock achieves the lowest delay on three benchmarks."),
        ("other", "We hope that this work inspires further research on access to video."),
    ],
    "a set-up and the results of others are no findings": [
        ("background", "Recent models have achieved impressive accuracy on handwriting."),
        ("contribution", "We introduce InkSet, a benchmark of water-damaged letters."),
        ("method", "InkSet contains 9,000 pages in 12 scripts."),
        ("finding", "We find that no model reads half of them."),
    ],
    "a summary in the third person": [
        ("contribution", "The paper introduces Ladle, a sampler for recipes with missing steps."),
        ("method", "It fills each gap from similar recipes and checks the order of the steps."),
        ("theory", "The authors prove that the sampler is unbiased."),
        ("finding", "Ladle improves the success rate of cooks by 4 points."),
    ],
    "a summary that reports": [
        ("contribution", "The paper studies how chat models handle dates."),
        ("finding", "The authors report that most errors fall in leap years."),
        ("contribution", "They propose a calendar tool that the model can call."),
        ("finding", "It reduces the error rate by 60%."),
    ],
    "the passive voice": [
        ("contribution", "In this paper, a new controller for a hopping robot is proposed."),
        ("method", "The leg is modelled as a spring, and its stiffness is estimated online."),
        ("finding", "The effectiveness of the controller is demonstrated by experiments."),
    ],
    "headings and a copyright line": [
        ("background", "BACKGROUND Many children sleep too little."),
        ("method", "METHODS We surveyed 800 families."),
        ("finding", "RESULTS Screens in the bedroom were associated with shorter sleep."),
        ("other", "Copyright © 2012 Nowhere Publishing Ltd."),
    ],
}


@pytest.mark.parametrize("labelled", TEXTS.values(), ids=TEXTS)
def test_each_sentence_gets_its_kind(classifier, labelled):
    kinds, sentences = zip(*labelled, strict=True)
    assert tuple(sentence.kind for sentence in classified(classifier, *sentences)) == kinds


@pytest.mark.parametrize(
    ("kind", "sentence"),
    [
        ("contribution", "We introduce Sprocket, a library for tuning gear ratios."),
        ("contribution", "The paper presents a data set of annotated chess commentary."),
        ("finding", "Sprocket improves accuracy by 4 points."),
        ("finding", "The authors report that wider networks forget less."),
        ("finding", "Our method outperforms all baselines."),
        ("theory", "We prove a tight lower bound on the regret."),
        ("background", "Neural networks are widely used in weather forecasting."),
        ("other", "Our code is available online."),
    ],
)
def test_a_text_of_one_sentence(classifier, kind, sentence):
    assert [found.kind for found in classified(classifier, sentence)] == [kind]


@pytest.mark.parametrize("text", ["Preface", "No abstract available.", "TBD", "...", "12345", "摘要暂缺。"])
def test_a_placeholder_claims_nothing(classifier, text):
    assert not CLAIM_KINDS & {found.kind for found in classified(classifier, text)}


def test_a_plain_claim_ranks_above_a_vague_one(classifier):
    start = ["Sorting parcels is slow.", "We propose Chute, a sorting policy."]
    plain = classified(classifier, *start, "Experiments show that Chute outperforms all baselines by 12%.")[-1]
    vague = classified(classifier, *start, "Chute also scales to larger depots.")[-1]
    assert plain.confidence > vague.confidence


@pytest.mark.parametrize(
    "sentence", ["The paper also proposes a fix", "The authors also propose a fix", "It also proposes a fix"]
)
def test_the_third_person_reads_as_the_first(sentence):
    assert words_of(tokens_of(sentence)) == ["we", "also", "propose", "a", "fix"]


def test_no_sentences(classifier):
    assert classifier.classify("", []) == []


@pytest.mark.parametrize("unit", ["we ", "We propose X. ", "a-", "1,", "A", " "])
def test_a_huge_repetitive_text_keeps_its_confidences_in_range(classifier, unit):
    assert all(0 <= found.confidence <= 1 for found in classified(classifier, unit * (50_000 // len(unit))))


@given(st.lists(st.sampled_from(["We", "we", "propose", "RESULTS", "The paper", ",", ". ", "X"]) | st.text(max_size=6)))
def test_every_span_comes_back_with_a_kind_and_a_confidence(classifier, parts):
    text = " ".join(parts)
    spans = sentence_spans(text)
    found = classifier.classify(text, spans)
    assert [(sentence.start, sentence.end) for sentence in found] == spans
    assert all(sentence.kind in KINDS and 0 <= sentence.confidence <= 1 for sentence in found)


def test_training_follows_the_slope_of_the_network_that_ships():
    rng = np.random.default_rng(0)
    vectors = rng.normal(size=(6, 2))
    layers = Layers(rng.normal(size=(VIEWS * 2, 3)), rng.normal(size=3), rng.normal(size=(5, len(KINDS))))
    targets = rng.dirichlet(np.ones(len(KINDS)), size=6)
    texts = [(slice(0, 4), 1.0), (slice(4, 6), 2.0)]

    def loss():
        return -sum(
            weight * (targets[text] * np.log(softmax(scores(vectors[text], layers)))).sum() for text, weight in texts
        )

    samples = [KindsSample([], targets[text], weight) for text, weight in texts]
    by_vector, by_layer = gradients(samples, vectors, layers, np.ones((6, 3)))
    for weights, gradient in zip([vectors, *layers], [by_vector, *by_layer], strict=True):
        nudge = 1e-3 * rng.normal(size=weights.shape)
        weights[:] += nudge
        above = loss()
        weights[:] -= 2 * nudge
        below = loss()
        weights[:] += nudge
        assert (above - below) / 2 == pytest.approx((gradient * nudge).sum(), rel=0.01)


def test_weights_survive_saving(classifier, tmp_path):
    classifier.model.save(tmp_path / "weights.npz")
    features = list(sentence_features(["We propose a sieve.", "It works well."]))
    again = SentenceModel.load(tmp_path / "weights.npz")
    assert again.probabilities(features) == pytest.approx(classifier.model.probabilities(features))
