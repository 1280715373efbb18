from dataclasses import replace

import pytest
from hypothesis import given
from hypothesis import strategies as st

from catalog.extraction.findings import Sentence
from catalog.extraction.naming import NameFinder
from catalog.extraction.training.naming_examples import TEST_BATCH, recent_examples, shared_examples
from catalog.extraction.vocabulary import KnownBenchmark, load_vocabulary
from catalog.text.names import name_key
from catalog.text.sentences import sentence_spans


@pytest.fixture(scope="module")
def vocabulary():
    return load_vocabulary()


@pytest.fixture(scope="module")
def finder(vocabulary):
    return NameFinder(vocabulary)


def find(finder, text, title=""):
    return finder.find(text, [Sentence(start, end, "other", 0.5) for start, end in sentence_spans(text)], title)


def names(finder, text):
    return tuple([found.name for found in group] for group in find(finder, text))


def with_curators(vocabulary, name, *aliases):
    entry = KnownBenchmark(name, aliases, origins=("curator",))
    return NameFinder(replace(vocabulary, benchmarks=(*vocabulary.benchmarks, entry)))


@pytest.mark.parametrize(
    ("text", "benchmarks"),
    [
        ("We evaluate GPT-4o and DPO on GSM8K.", ["GSM8K"]),
        ("Experiments on the MUSE and WMDP benchmarks confirm that it forgets less.", ["MUSE", "WMDP"]),
        ("Models that are good at math often drop in accuracy on code.", []),
        ("We train GPT-2 on C4 and PlumNeXt on ImageNet.", ["C4", "ImageNet"]),
        ("Accuracy on MATH rises by a third.", ["MATH"]),
        ("Heron gets 2.1 (ImageNet 64×64) and 2.4 (ImageNet 512×512).", ["ImageNet-64", "ImageNet-512"]),
        ("Our experiments on Zorblat, Quix-9K and PlumBench show steady gains.", ["Zorblat", "Quix-9K", "PlumBench"]),
        ("We report results on CIFAR-10/100.", ["CIFAR-10", "CIFAR-100"]),
        ("We report results on AIME2024/2025.", ["AIME 2024", "AIME 2025"]),
        ("We report results on ImageNet-C/R.", ["ImageNet-C", "ImageNet-R"]),
        ("We report results on V* Bench and VBench.", ["VStarBench", "VBench"]),
        ("It scores 61% on SWE-bench Verified.", ["SWE-bench Verified"]),
        ("It is tested on the PlumBench 2.0 benchmark.", ["PlumBench 2.0"]),
        ("The win rate on AlpacaEval rises by 2.1 points.", ["AlpacaEval"]),
        ("Experiments on Llama-3.1-8B and Qwen2.5-7B show lower FID and higher COMET.", []),
    ],
)
def test_benchmarks(finder, text, benchmarks):
    assert names(finder, text) == (benchmarks, [])


@pytest.mark.parametrize("spelling", ["AlpacaEval2", "AlpacaEval 2", "AlpacaEval 2.0", "Alpaca Eval 2.0"])
def test_a_version_is_a_benchmark_of_its_own(finder, spelling):
    text = f"Tuning this way improves {spelling} win rates."
    [found], _ = find(finder, text)
    assert (found.name, found.mention) == ("AlpacaEval 2.0", spelling)
    assert [text[start:end] for start, end in found.spans] == [spelling]


@pytest.mark.parametrize(
    ("text", "name", "aliases"),
    [
        ("We propose Lazy Gradient Folding (LGF), a method that halves memory.", "LGF", ("Lazy Gradient Folding",)),
        ("We present LGF (Lazy Gradient Folding), an optimizer for small GPUs.", "LGF", ("Lazy Gradient Folding",)),
        ("We propose lazy gradient folding (LGF), a way to train.", "LGF", ("lazy gradient folding",)),
        ("The paper introduces Tamarind, a framework for pruning large language models (LLMs).", "Tamarind", ()),
        ("The authors propose FoldNet, which outperforms LoRA and DPO.", "FoldNet", ()),
        ("Introduces FoldNet, a small model for tables.", "FoldNet", ()),
        ("We propose MUSE, a new method for pruning. MUSE outperforms strong baselines.", "MUSE", ()),
    ],
)
def test_introduced_methods(finder, text, name, aliases):
    benchmarks, [method] = find(finder, text)
    assert (benchmarks, method.name, method.aliases) == ([], name, aliases)


def test_other_peoples_methods_are_not_introduced(finder):
    assert names(finder, "Direct Preference Optimization (DPO) is popular. We study why DPO overfits.") == ([], [])


def test_the_main_method_comes_first_and_its_parts_are_left_out(finder):
    text = (
        "We propose FoldNet, a framework for tables. It has two modules: a Row Mixing Block (RMB) and a "
        "Column Gate (CG). Experiments show that FoldNet outperforms boosted trees."
    )
    assert names(finder, text) == ([], ["FoldNet"])


@pytest.mark.parametrize("opening", ["We introduce", "The paper introduces"])
def test_roles(finder, opening):
    text = f"{opening} Quillon, a benchmark of 900 riddles. Models that do well on MMLU fail on Quillon."
    benchmarks, methods = find(finder, text)
    assert [(b.name, b.role, len(b.spans)) for b in benchmarks] == [("Quillon", "introduced", 2), ("MMLU", "used", 1)]
    assert methods == []


def test_a_title_strengthens_the_name_that_heads_it(finder):
    text = "We propose a way to prune by rows. Our method, FoldNet, needs no data."
    [alone], [titled] = (find(finder, text, title)[1] for title in ("", "FoldNet: Pruning by Rows"))
    assert titled.confidence > alone.confidence


@pytest.mark.parametrize(
    ("entry", "written"),
    [
        (("Harbour",), "Harbour"),
        (("Harbour Logs", "HLogs"), "HLogs"),
        (("Harbour Logs",), "harbour logs"),
        (("dock-tasks",), "dock-tasks"),
        (("Dock/Yard (hard), 2nd ed",), "Dock/Yard (hard), 2nd ed"),
        (("Transformer",), "Transformer"),
    ],
)
def test_a_curators_entry_needs_no_context(vocabulary, entry, written):
    assert names(with_curators(vocabulary, *entry), f"Little is known about {written} so far.") == ([entry[0]], [])


def test_a_curators_entry_does_not_claim_the_ordinary_word(vocabulary):
    assert names(with_curators(vocabulary, "Spring"), "The arm is tested on a spring.") == ([], [])


def test_no_two_rows_of_the_vocabulary_share_a_spelling(vocabulary):
    keys = [key for entry in vocabulary.benchmarks for key in {name_key(n) for n in (entry.name, *entry.aliases)}]
    assert len(keys) == len(set(keys))


def assert_well_formed(finder, text, title=""):
    benchmarks, methods = find(finder, text, title)
    for found in (*benchmarks, *methods):
        assert found.spans
        assert all(0 <= start < end <= len(text) for start, end in found.spans)
        assert 0 <= found.confidence <= 1
        assert all(0 < len(name) <= 200 for name in (found.name, *found.aliases))


FRAGMENTS = ["We propose", "on", "MATH", "CIFAR-10", "/100", "Big Fold", "(BF)", "(", ")", ",", ".", "and", "v2", "'s"]
FRAGMENTS += ["a benchmark", "called", "is a", "X-based", '"', "¶", "++", "Ünï", "https://a.b/C", "2.0", "İ", "½"]


@given(st.lists(st.sampled_from(FRAGMENTS) | st.text(max_size=4), max_size=25), st.sampled_from([" ", ""]), st.text())
def test_any_text_gives_well_formed_names(finder, fragments, joint, title):
    assert_well_formed(finder, joint.join(fragments), title)


@pytest.mark.parametrize("piece", ["A", "Ab ", "(", "Big Fold (BF) ", "MATH, ", "CIFAR-10/", "we propose ", "A-"])
def test_one_thing_repeated(finder, piece):
    assert_well_formed(finder, piece * (20_000 // len(piece)))


def f1(pairs):
    """Of pairs of the spellings of each found name and of each labelled one."""
    hits = total = 0
    for found, labelled in pairs:
        keys = {name_key(name) for spellings in found for name in spellings}
        hits += sum(any(name_key(name) in keys for name in spellings) for spellings in labelled)
        total += len(found) + len(labelled)
    return 2 * hits / total


@pytest.mark.parametrize("titled", [False, True])
@pytest.mark.parametrize(("batch", "floor"), [(TEST_BATCH, 0.88), ("starter", 0.9)])
def test_scores_hold(finder, shared, batch, floor, titled):
    examples = [e for e in (recent_examples if batch == TEST_BATCH else shared_examples)(shared) if e.batch == batch]
    results = [(e, *find(finder, e.text, e.title if titled else "")) for e in examples]
    assert f1(([(b.name, b.mention) for b in found], e.introduced + e.used) for e, found, _ in results) >= floor
    assert f1(([(m.name,) for m in found], e.methods) for e, _, found in results) >= floor


def test_one_character_may_fold_to_several_letters(finder):
    assert names(finder, "The proof is in part Ⅷ of the book.")[0] == []
