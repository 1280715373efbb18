"""Working on many texts at once gives what the plain way gives for each."""

from collections import Counter
from itertools import pairwise

import numpy as np

from catalog.extraction.feature_rows import FeatureBatch, FeatureRows, Pairs, Singles
from catalog.extraction.kinds.words import tokens_and_words, tokens_of, words_of
from catalog.extraction.naming import name_tokens
from catalog.extraction.topics import phrases
from catalog.text.sentences import sentence_spans

TEXTS = [
    "In this paper we prove that Moss-7B is 3 × faster, e.g. by 4 % (see https://example.org/a).We hope so.",
    "",
    "Lantern's UNet++  and\tA* beat Dr.Q on AIME'24: naïve, naïve Moss!",
    f"A {'o' * 60} word. ¶ (",
]


def test_tokens_are_those_of_each_text_alone():
    tokens, words = tokens_and_words(TEXTS)
    assert tokens == list(map(tokens_of, TEXTS))
    assert words == list(map(words_of, tokens))
    assert phrases.tokenize_all(TEXTS) == list(map(phrases.tokenize, TEXTS))


def test_tokens_of_names_know_their_places():
    for tokens in name_tokens.tokenize_all(TEXTS, list(map(sentence_spans, TEXTS))):
        for sentence, (start, end) in zip(tokens.sentences, sentence_spans(tokens.text), strict=True):
            spans = [tokens.span(place, place + 1) for place in sentence]
            assert [tokens.text[first:stop] for first, stop in spans] == name_tokens.split(tokens.text[start:end])
            assert (spans[0][0], spans[-1][1]) == (start, end)
            assert all(one[1] <= other[0] for one, other in pairwise(spans))


def test_features_find_the_rows_of_their_spellings():
    known = {"moss": 0, "moss grows": 1, "grows~moss": 2, "grows moss fast": 3, "fast moss": 4}
    owners, ids = np.array([0, 0, 0, 2, 2, 2]), np.array([0, 1, 0, 2, 0, 3])
    pairs = [Pairs(owners, ids, joint, np.roll(ids, -1)) for joint in " ~"]
    batch = FeatureBatch(4, ["moss", "grows", "fast", "unheard"], [Singles(owners, ids)], pairs)
    rows, counts, bounds = FeatureRows(known, " ~").count(batch)
    found = [dict(zip(rows[first:stop], counts[first:stop], strict=True)) for first, stop in pairwise(bounds)]
    assert found == [Counter(known[each] for each in own if each in known) for own in batch.spelled_out()]
    assert found == [{0: 2, 1: 1, 2: 1}, {}, {0: 1, 4: 1}, {}]
