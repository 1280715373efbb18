import sys

import pytest
from hypothesis import given
from hypothesis import strategies as st

from catalog.extraction import memo
from catalog.extraction.extractor import Extractor
from catalog.extraction.parallel import ExtractionInput, extract_batches
from catalog.extraction.results.tagged_tokens import may_hold_name
from catalog.extraction.titles import provisional_title
from catalog.extraction.vocabulary import load_vocabulary
from catalog.text.markup import parse
from perf.awkward_texts import AWKWARD, repeated
from tests.papers import LANTERN, MOSSGATE

WORDS = [*LANTERN["abstract"].split(), *MOSSGATE["abstract"].split(), *AWKWARD]


@pytest.fixture(scope="module")
def extractor():
    return Extractor(load_vocabulary())


@given(st.lists(st.sampled_from(WORDS) | st.text(max_size=4), max_size=60).map(" ".join))
def test_every_span_lies_in_the_text(extractor, source):
    abstract = parse(source)
    text, findings = abstract.plain, extractor.extract(abstract)
    previous_end = 0
    for claim in findings.claims:
        assert previous_end <= claim.start < claim.end <= len(text)
        assert 0 <= claim.confidence <= 1
        assert all(claim.start <= result.start < result.end <= claim.end for result in claim.results)
        assert set(claim.benchmarks) <= {benchmark.name for benchmark in findings.benchmarks}
        previous_end = claim.end
    for name in (*findings.benchmarks, *findings.methods):
        assert all(0 <= start < end <= len(text) for start, end in name.spans)
    if text:
        assert provisional_title(text, findings)


def calls_made(work):
    """Steps in place of seconds, which would vary with the machine. perf.extraction_speed times the same texts."""
    calls = 0

    def count(*_):
        nonlocal calls
        calls += 1

    sys.setprofile(count)
    try:
        work()
    finally:
        sys.setprofile(None)
    return calls


@pytest.mark.parametrize("piece", AWKWARD)
def test_work_grows_in_line_with_the_text(extractor, piece):
    short, long = (calls_made(lambda n=n: extractor.extract(parse(repeated(piece, n)))) for n in (3_000, 12_000))
    assert long < 6 * short  # 4 if linear, 16 if quadratic


def test_workers_find_what_one_process_finds():
    texts = [LANTERN["abstract"], MOSSGATE["abstract"]] * 4
    batches = [[ExtractionInput(number, number, "", text, parse(text).plain)] for number, text in enumerate(texts)]
    alone, together = (list(extract_batches(load_vocabulary(), batches, workers)) for workers in (1, 2))
    assert together == alone
    assert all(outcome.findings.claims for (outcome,) in together)


def test_a_batch_gives_what_each_text_gives_alone(extractor, monkeypatch):
    monkeypatch.setattr("catalog.extraction.extractor.GROUP_CHARACTERS", 5000)
    long = repeated("Plain words go on. ", 5000)
    abstracts = [parse(text) for text in (LANTERN["abstract"], "", long, MOSSGATE["abstract"])]
    titles = [LANTERN["title"], "", "", MOSSGATE["title"]]
    assert extractor.extract_all(abstracts, titles) == list(map(extractor.extract, abstracts, titles))
    assert extractor.extract_all([], []) == []


@given(st.lists(st.sampled_from([*WORDS, "beam search", "gpt", "C++", "r1"]), min_size=1, max_size=4).map(" ".join))
def test_a_sentence_with_a_name_is_not_skipped(extractor, sentence):
    tokens = extractor.results.tokenizer.split(sentence, 0, len(sentence), [])
    assert may_hold_name(sentence) or not any(token.name for token in tokens)


def test_remembered_words_are_bounded(monkeypatch):
    monkeypatch.setattr(memo, "MAX_WORDS", 2)
    asked = []
    remembered = memo.by_word(asked.append)
    for word in "aabca":
        remembered(word)
    assert asked == list("abca")
