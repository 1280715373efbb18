import re
from dataclasses import asdict
from types import SimpleNamespace

import pytest
from hypothesis import given
from hypothesis import strategies as st

from catalog.extraction.findings import FoundBenchmark, FoundMethod, Sentence
from catalog.extraction.results import ResultReader
from catalog.extraction.results.reader import MAX_PHRASE, MAX_RESULTS
from catalog.extraction.vocabulary import load_vocabulary
from catalog.text.amounts import figure
from catalog.text.sentences import sentence_spans

BENCHMARKS = {"OakQA": "used", "ElmSet": "used", "FirBench": "introduced"}


@pytest.fixture(scope="module")
def reader():
    return ResultReader(load_vocabulary())


def read(reader, text):
    """Every sentence is a finding, and Wren is the paper's own method."""

    def spans(name):
        return tuple(match.span() for match in re.finditer(name, text))

    sentences = [Sentence(start, end, "finding", 0.9) for start, end in sentence_spans(text)]
    benchmarks = [FoundBenchmark(name, name, spans(name), role, 0.9) for name, role in BENCHMARKS.items()]
    methods = [FoundMethod("Wren", spans("Wren"), 0.9)] if "Wren" in text else []
    return reader.read(text, sentences, benchmarks, methods)


def fields(reader, text, *names):
    rows = [[getattr(result, name) for name in names] for results, _ in read(reader, text) for result in results]
    return [row[0] if len(names) == 1 else tuple(row) for row in rows]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("Wren reaches 71.5% accuracy.", [(71.5, None, "%", "level")]),
        ("Wren improves accuracy by 2.1 percentage points.", [(2.1, None, "points", "change")]),
        ("Wren improves on earlier work by 3.5 F1 points.", [(3.5, None, "points", "change")]),
        ("Wren is 1,200 times faster.", [(1200, None, "x", "change")]),
        ("Wren gives a 1.4x–2.6x speedup.", [(1.4, 2.6, "x", "change")]),
        ("Wren recovers 31-100% of the facts.", [(31, 100, "%", "level")]),
        ("Wren achieves a PSNR of 31.2 dB.", [(31.2, None, "dB", "level")]),
        ("Wren achieves a 0% failure rate.", [(0, None, "%", "level")]),
        ("Wren lifts recall from 40 to 55%.", [(40, None, "%", "level"), (55, None, "%", "level")]),
        ("Wren scores 62.5% (+4.5%) on OakQA.", [(62.5, None, "%", "level"), (4.5, None, "%", "change")]),
    ],
)
def test_numbers(reader, text, expected):
    assert fields(reader, text, "value", "high", "unit", "type") == expected


@pytest.mark.parametrize(
    "text",
    [
        "We evaluate Heron 2.1 and Finch-3.5 with 7B parameters.",
        "The corpus spans 72 languages and 1.5 million pages from 2024.",
        "Trained with only 20% of the labels, Wren matches full supervision.",
        "We find that (1) depth helps and (2) width does not.",
        "Wren runs with 4-bit weights on 256×256 images.",
        "Wren achieves a cost of $0.35 a page.",
        "The effect is significant (p < 0.01).",
        "Wren outperforms Heron while being 9x smaller.",
    ],
)
def test_numbers_that_are_no_results(reader, text):
    assert fields(reader, text, "value") == []


@pytest.mark.parametrize(
    ("words", "bound"),
    [
        ("up to", "up to"),
        ("more than", "at least"),
        ("less than", "under"),
        ("nearly", "about"),
        ("an average of", "average"),
        ("", None),
    ],
)
def test_bounds(reader, words, bound):
    assert fields(reader, f"Wren reduces latency by {words} 12%.", "bound", "metric") == [(bound, "latency")]


@pytest.mark.parametrize(
    "text",
    [
        "Wren achieves gains of 3.1% on OakQA and 4.2% on ElmSet.",
        "On OakQA and ElmSet, Wren improves accuracy by 3.1% and 4.2%, respectively.",
        "Wren improves accuracy on OakQA (+3.1%) and ElmSet (+4.2%).",
        "We test on OakQA and ElmSet, where Wren improves accuracy by 3.1% on OakQA and 4.2% on ElmSet.",
        "Trained on FirBench, Wren yields a 3.1% gain on OakQA and 4.2% on ElmSet.",
    ],
)
def test_each_number_keeps_to_its_benchmark(reader, text):
    assert fields(reader, text, "type", "benchmarks") == [("change", ("OakQA",)), ("change", ("ElmSet",))]


@pytest.mark.parametrize(
    ("text", "benchmarks"),
    [
        ("We build FirBench. OakQA is older. The best model reaches 41% accuracy on our benchmark.", ("FirBench",)),
        ("We turn to OakQA. On this dataset, Wren reaches 41% accuracy.", ("OakQA",)),
        ("We turn to OakQA. Wren also reaches 41% accuracy.", ()),
        ("We use OakQA and ElmSet. On this dataset, Wren reaches 41% accuracy.", ()),
    ],
)
def test_an_earlier_benchmark_needs_a_plain_reference(reader, text, benchmarks):
    assert fields(reader, text, "benchmarks") == [benchmarks]


@pytest.mark.parametrize(
    ("text", "baselines"),
    [
        ("Wren outperforms Heron by 3% and Finch by 5%.", [("Heron",), ("Finch",)]),
        ("Wren is 3x faster than strong baselines such as Heron and Finch.", [("Heron", "Finch")]),
        ("Wren achieves gains of 3% and 5% over Heron and Finch, respectively.", [("Heron",), ("Finch",)]),
        ("Wren achieves a 3% gain over base models, outperforming Heron and Finch.", [()]),
        ("Wren is 9x faster than plain decoding and 2x faster than Heron.", [(), ("Heron",)]),
        ("Wren achieves a 64% win rate against Heron.", [("Heron",)]),
        ("Wren achieves a 64% attack success rate against Heron.", [()]),
        ("Wren improves accuracy by 3% on Heron-7B.", [()]),
        ("Wren is 3x faster than heron.cpp and 2x faster than beam search.", [("heron.cpp",), ("beam search",)]),
        ("Wren improves accuracy by 3% over GRPO/PPO.", [("GRPO", "PPO")]),
        ("Wren achieves gains of 3% and 5% over Heron and its smaller variant, respectively.", [("Heron",), ()]),
        ("Wren runs at 8% of Heron's cost.", [("Heron",)]),
        ("Wren improves accuracy by 3% over Heron-3.5/4o.", [("Heron-3.5", "Heron-4o")]),
        ("Wren cuts memory by 40% and outperforms Heron.", [()]),
        ("Wren outperforms gradient-based Heron by 3%.", [()]),
        ("Wren improves accuracy by 3% over SFT methods.", [()]),
        ("Wren outperforms Heron while using only 30% of its memory.", [("Heron",)]),
        ("Wren reaches 55% accuracy, surpassing Heron (40%).", [("Heron",), ()]),
    ],
)
def test_baselines(reader, text, baselines):
    assert fields(reader, text, "baselines") == baselines


@pytest.mark.parametrize(
    ("text", "systems"),
    [
        ("Wren raises accuracy from 40% to 55%.", ["baseline", None]),
        ("Wren raises the accuracy of Heron-7B from 40% to 55%.", ["Heron-7B", None]),
        ("Wren reaches 55% accuracy, compared to 40% for Heron.", [None, "Heron"]),
        ("Wren reaches 55% accuracy, surpassing Heron (40%).", [None, "Heron"]),
        ("Even the strongest model, Heron-5, achieves only 31% accuracy on FirBench.", ["Heron-5"]),
        ("Wren reaches an FID of 2.1 against Heron's 3.4.", [None, "Heron"]),
        ("Wren reaches an FID of 2.1, lower than Heron from scratch (FID 3.4).", [None, "Heron"]),
        ("Wren reaches 55.5% accuracy, competitive with the 56.1% achieved by Heron.", [None, "Heron"]),
        ("Wren reaches 55% accuracy on OakQA, compared to 40% before.", [None, "baseline"]),
        ("Models such as Heron-5 and Finch-2 achieve only 31% and 22% accuracy, respectively.", ["Heron-5", "Finch-2"]),
    ],
)
def test_owners(reader, text, systems):
    assert fields(reader, text, "system") == systems


def test_an_owner_is_named_in_the_words_of_the_sentence(reader):
    text = "We build FirBench. Evaluation of leading agents on FirBench reveals success rates below 12%."
    assert fields(reader, text, "system") == ["leading agents"]


def test_a_variant_of_the_papers_method_is_its_own(reader):
    text = "Wren-H (900M) sets a record for small models, and Wren-B reaches an FID of 1.7."
    [(results, _)] = reader.read(text, [Sentence(0, len(text), "finding", 0.9)], [], [FoundMethod("Wren", (), 0.9)])
    assert [(result.value, result.system) for result in results] == [(1.7, None)]


@pytest.mark.parametrize(
    "text",
    [
        "Wren brings clear accuracy improvements while reading less than 4% of the pages.",
        "Wren outperforms earlier routers while using 45% of their trainable parameters.",
        "Wren surpasses Heron while using only 25% of the memory.",
    ],
)
def test_a_share_of_no_named_baseline_is_no_change(reader, text):
    assert "change" not in fields(reader, text, "type")


def test_a_repeated_number_is_one_result(reader):
    assert fields(reader, "Wren improves accuracy by over 12% (e.g., +12% accuracy).", "value") == [12]


def test_condition(reader):
    assert fields(reader, "Wren cuts latency by 60% with minimal impact on accuracy.", "condition") == [None]
    assert fields(reader, "Wren reaches 55% accuracy under heavy noise.", "condition") == ["under heavy noise"]


@pytest.mark.parametrize(
    ("text", "conditions"),
    [
        ("Wren reaches 3.19 and 3.10 FID using a 300M and 2.5B backbone.", ["300M", "2.5B"]),
        ("Wren reaches two-step FIDs of 2.5 (OakQA) and 1.8 (ElmSet 64×64).", ["two-step", "64×64, two-step"]),
        ("Wren reaches 4.4 FID with 1 NFE and 2.2 FID with 8 NFEs.", ["with 1 NFE", "with 8 NFEs"]),
        ("Wren reaches 61.5% 5-shot accuracy, surpassing Heron-70B.", ["5-shot"]),
        ("On Heron-7B and Finch-8B, Wren improves accuracy by 3%.", [None]),
        ("Wren reaches 61.5% accuracy from 10B tokens.", [None]),
    ],
)
def test_each_number_keeps_to_its_setting(reader, text, conditions):
    assert fields(reader, text, "condition") == conditions


@pytest.mark.parametrize(
    ("text", "directions"),
    [
        ("Wren improves accuracy by 3% and reduces latency by 40%, reaching 80% recall.", ["up", "down", None]),
        ("Noise hurts every model, with a maximum drop of 31.5% in accuracy.", ["down"]),
        ("Wren improves FID by 12% and improves mAP by 2.5%.", ["down", "up"]),
        ("Wren gives a 4x speedup without any drop, with 2% overhead.", ["up", "up"]),
        ("These gains come with a memory overhead of less than 6%.", ["up"]),
        ("Wren gives up to 2.5x and on average 1.4x latency reduction.", ["down", "down"]),
        ("Wren improves the accuracy of small models (5-12% of relative performance).", ["up"]),
        ("Wren reduces the attacker's advantage by 30%.", ["down"]),
        ("Wren outperforms Heron while using only 30% of its memory.", ["down"]),
        ("Wren gives a 2.5x speedup using just 12.5% of the cache.", ["up"]),
    ],
)
def test_directions(reader, text, directions):
    assert fields(reader, text, "direction") == directions


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("Wren outperforms Heron and Finch.", {"Heron": "better", "Finch": "better"}),
        ("Wren has lower latency than Heron.", {"Heron": "better"}),
        ("Wren has lower accuracy than Heron.", {"Heron": "worse"}),
        ("Wren is on par with Heron but lags behind Finch.", {"Heron": "on par", "Finch": "worse"}),
        ("Wren matches or exceeds Heron.", {"Heron": "on par"}),
        ("Wren is outperformed by Heron.", {"Heron": "worse"}),
        ("Wren does not surpass Heron.", {}),
        ("Wren outperforms EM- and graph-based baselines.", {}),
        ("We ask whether Wren beats Heron.", {}),
        ("Wren improves robustness against Heron.", {}),
        ("Wren outperforms prior work on OakQA.", {}),
        ("Wren outperforms Linear, top-5 and Heron.", {"Heron": "better"}),
        ("Wren is competitive with, and at times superior to, Heron.", {"Heron": "on par"}),
        ("Wren outperforms widely used baselines like Heron.", {"Heron": "better"}),
        ("Wren outperforms strong RAG baselines such as Heron-2.", {"Heron-2": "better"}),
        ("Wren reaches 55% accuracy, compared to 60% for Heron.", {"Heron": "worse"}),
        ("Wren reaches an FID of 2.1, compared to 3.4 for Heron.", {"Heron": "better"}),
        ("Wren achieves a 64% attack success rate against Heron.", {}),
    ],
)
def test_comparisons(reader, text, expected):
    [(_, comparisons)] = read(reader, text)
    assert {comparison.method: comparison.outcome for comparison in comparisons} == expected


def test_an_endless_word_is_no_baseline(reader):
    assert read(reader, "Wren outperforms " + "A1" * 300) == [([], [])]


def test_a_pasted_table_gives_a_bounded_number_of_results(reader):
    assert len(fields(reader, "Wren reaches 55.5% accuracy on OakQA, " * 1000, "value")) == MAX_RESULTS


PIECES = re.findall(
    r"\S+",
    "Wren Heron OakQA FirBench outperforms improves accuracy gain by from to than on and of vs. compared "
    "3% 4.5 0 2x 7B 1-2 +3 ( ) , . ; / → ~ ± % × ² ٣ İ",
)


@given(st.one_of(st.text(), st.lists(st.sampled_from(PIECES), max_size=60).map(" ".join)))
def test_any_text_gives_well_formed_results(reader, text):
    for (start, end), (results, comparisons) in zip(sentence_spans(text), read(reader, text), strict=True):
        for result in results:
            assert start <= result.start < result.end <= end
            assert 0.5 <= result.confidence <= 1
            assert result.high is None or result.high > result.value
            assert len(result.unit) <= 30
            assert all(len(name or "") <= MAX_PHRASE for name in (result.metric, result.system, *result.baselines))
        assert all(0 < len(comparison.method) <= MAX_PHRASE for comparison in comparisons)


def test_numbers_pair_off_with_the_list_that_follows_them(reader):
    text = "Wren outperforms DPO and PPO, with 3% and 5% gains on recall and planning tasks, respectively."
    assert fields(reader, text, "baselines") == [("DPO", "PPO")] * 2
    text = "Wren gains 9% over DPO and 20% over the baseline, with up to 14% gains on OakQA."
    assert fields(reader, text, "baselines") == [("DPO",), (), ()]


def test_a_share_of_a_baseline_is_shown_as_one(reader):
    text = "Wren matches DPO with only 8% of DPO's training cost."
    ((result,), _), *_ = read(reader, text)
    stored = SimpleNamespace(**asdict(result), written=text[result.start : result.end])
    assert (result.direction, figure(stored)) == ("down", "8% of the baseline’s")
