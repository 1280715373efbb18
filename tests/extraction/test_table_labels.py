"""What a number measures, on what and in which setting, and which tables hold results at all."""

import time

import pytest

from catalog.extraction.tables.numbers import CellNumber, numbers_in
from tests.extraction.tables import read, results, table


@pytest.mark.parametrize(
    ("text", "numbers"),
    [
        ("38.20", [CellNumber(38.2, "38.20")]),
        ("71.5%†", [CellNumber(71.5, "71.5", unit="%")]),
        ("0.91 ± 0.02", [CellNumber(0.91, "0.91", error="0.02")]),
        ("−3.5 (± .4)", [CellNumber(-3.5, "-3.5", error=".4")]),
        ("78.1 / 86.2", [CellNumber(78.1, "78.1"), CellNumber(86.2, "86.2", part=1)]),
        ("n/a / 86.2", [CellNumber(86.2, "86.2", part=1)]),
        ("45.0 (+1.2)", [CellNumber(45.0, "45.0")]),
        ("45.0↑1.2", [CellNumber(45.0, "45.0")]),
        ("12,345", [CellNumber(12345, "12,345")]),
        ("76,5", [CellNumber(76.5, "76.5")]),
        ("2.5 × 10^−3", [CellNumber(0.0025, "2.5×10^-3")]),
        ("3.7M", [CellNumber(3.7, "3.7", unit="M")]),
        *((text, []) for text in ("3-shot", "10-20", "< 70", "ResNet-50", "–", "2 layers", "1" + " +1" * 25 + " z")),
    ],
)
def test_numbers_of_a_cell(text, numbers):
    assert numbers_in(text) == numbers


def test_spanning_headers_headings_and_versions():
    first, second = read(
        table(
            "Scores on SQuAD v1.1.",
            """
            Model | Development | < | Test set | <
                  | Exact match | F1 | EM | F1 score
            =
            Single model
            Otter | 60.1 | 70.1 | 60.2 | 70.2
            Ensemble
            Otter | 63.1 | 73.1 | - | 73.2
            """,
        ),
        table(
            "More reading.",
            """
            Model | SQuAD 2.0 EM/F1 | Adversarial SQuAD F1 | MNLI-(m/mm) Acc
            =
            Otter (single) | 50.1/55.1 | 40.1 | - / 80.2
            + ensemble | 52.1/57.1 | 42.1 | 82.1/82.2
            """,
            "2",
        ),
    ).tables
    assert results(first)["60.1"] == ("Otter", "SQuAD", "EM", "dev, single")
    assert results(first)["73.2"] == ("Otter", "SQuAD", "F1", "test, ensemble")
    assert results(second)["55.1"] == ("Otter", "SQuAD2.0", "F1", "single")
    assert results(second)["42.1"] == ("Otter", "Adversarial SQuAD", "F1", "ensemble")
    assert results(second)["80.2"] == ("Otter", "MultiNLI", "accuracy", "single, mm")


def test_systems_in_columns_and_an_average_of_benchmarks():
    [found] = read(
        table(
            "Accuracy (%) with 5-shot prompts.",
            """
            Method | Otter [3] | Stoat | Ours
            =
            GSM8K | 41.0 | 42.0 | 43.0
            PondQA | 51.0 | 52.0 | 53.0
            MATH | 11.0 | 12.0 | 13.0
            Avg. | 34.3 | 35.3 | 36.3
            """,
        )
    ).tables
    assert found.systems_are_columns
    assert results(found)["52.0"] == ("Stoat", "PondQA", "accuracy", "5-shot")
    assert results(found)["11.0"] == ("Otter", "MATH", "accuracy", "5-shot")
    assert results(found)["36.3"] == ("Heron (ours)", "", "accuracy", "average, 5-shot")


def test_sizes_years_and_differences_are_no_scores():
    [found] = read(
        table(
            "Detection on COCO test-dev.",
            """
            Method | Year | Backbone | #Params | GFLOPs | AP | AP-50 | ∆ | Gain (%)
            =
            Otter | 2019 | ResNet-50 | 41.5 | 180 | 40.2 | 61.0 | - | -
            Heron | 2023 | ResNet-50 | 44.5 | 190 | 42.4 | 63.0 | 2.2 | 5.5
            Heron | 2023 | ResNet-101 | 63.5 | 250 | 44.4 | 65.0 | 4.2 | 10.4
            Improvement | | | | | 4.3 | 4.0 | |
            Heron, pruned | | ResNet-50 | | | -0.7 | +0.1 | |
            """,
        )
    ).tables
    assert set(results(found)) == {"180", "190", "250", "40.2", "42.4", "44.4", "61.0", "63.0", "65.0"}
    assert results(found)["44.4"] == ("Heron", "COCO", "AP", "test-dev, ResNet-101")
    assert results(found)["65.0"][2] == "AP50"
    assert results(found)["190"][1:3] == ("", "GFLOPs")


def test_columns_of_labels_and_headers_without_rules():
    first, second = read(
        table(
            "Results.",
            """
            LLM | Method | | Marsh | | | CoNLL-03 |
                |        | P | R | F | P | R | F
            =
                | Otter | 11.1 | 11.2 | 11.3 | 21.1 | 21.2 | 21.3
            Llama-2-7B | Stoat | 12.1 | 12.2 | 12.3 | 22.1 | 22.2 | 22.3
                | Heron | 13.1 | 13.2 | 13.3 | 23.1 | 23.2 | 23.3
            -
            Mistral-7B | Otter | 14.1 | 14.2 | 14.3 | 24.1 | 24.2 | 24.3
                | Heron | 15.1 | 15.2 | 15.3 | 25.1 | 25.2 | 25.3
            """,
        ),
        table(
            "Retrieval.",
            """
            Dataset | Method | NDCG | < | Recall
                    |        | @10 | @100 | @10
            =
            SciFact | Otter | 61.1 | 62.1 | 63.1
                    | Heron | 61.2 | 62.2 | 63.2
            FiQA    | Otter | 31.1 | 32.1 | 33.1
                    | Heron | 31.2 | 32.2 | 33.2
            """,
            "2",
        ),
    ).tables
    assert results(first)["11.1"] == ("Otter", "Marsh", "precision", "Llama-2-7B")
    assert results(first)["25.3"] == ("Heron", "CoNLL2003", "F1", "Mistral-7B")
    assert results(second)["32.2"] == ("Heron", "FiQA", "nDCG@100", "")
    assert results(second)["63.1"] == ("Otter", "SciFact", "Recall@10", "")


def test_repeated_headers_and_halves_side_by_side():
    first, second = read(
        table(
            "Error rates.",
            """
            Model | MNIST | CIFAR-10
            =
            Otter | 0.51 | 7.1
            Model | SVHN | CIFAR-100
            Otter | 1.81 | 27.1
            """,
        ),
        table("AUC on CIFAR-10.", "Method | AUC | Method | AUC \n = \n Otter | 0.81 | Heron | 0.92", "2"),
    ).tables
    assert [each[1:3] for each in results(first).values()] == [
        (name, "error rate") for name in ("MNIST", "CIFAR-10", "SVHN", "CIFAR-100")
    ]
    assert {written: each[0] for written, each in results(second).items()} == {"0.81": "Otter", "0.92": "Heron"}


def test_numbers_of_one_system_are_told_apart_by_what_differs():
    [found] = read(
        table(
            "Accuracy on SNLI. † denotes an ensemble.",
            """
            Model | Venue | Vectors | Test
            =
            Otter | ACL | GloVe | 85.1
            Stoat | ACL | GloVe | 85.2
            Vole | ACL | GloVe | 85.3
            Mink^† | ACL | GloVe | 85.4
            Heron | - | GloVe | 86.1
            Heron | - | fastText | 86.2
            """,
        )
    ).tables
    conditions = [each.condition for each in found.results]
    assert conditions == ["test", "test", "test", "test, ensemble", "test, GloVe", "test, fastText"]


def test_what_only_the_caption_or_the_text_says():
    rows = "Model | Dev | Test \n = \n Otter | 70.1 | 70.2 \n Heron | 72.35 | 72.4"
    found = read(
        table("Main results.", rows, "1"),
        table("Results of models pre-trained on ImageNet.", rows.replace("7", "6"), "2", section="5.2 Tagging on ATIS"),
        table("Ablations.", "Model | Score \n = \n Heron | 72.35 \n w/o legs | 71.05", "3"),
        table("We give F1 for QQP, and accuracy for the others.", "Model | QQP | RTE \n = \n Otter | 50.1 | 50.2", "4"),
        table("Results on BoolQ and PIQA.", rows.replace("7", "4"), "5"),
        body="We collect the Wading Bird Corpus (WBC). Nothing else is new. Table 1 gives the BLEU of each on WBC. "
        "The WBC dataset is small. Enough of that. Enough indeed. Table 2 has the accuracy.",
    ).tables
    assert results(found[0])["72.4"] == ("Heron", "WBC", "BLEU", "test")
    assert results(found[1])["60.1"] == ("Otter", "ATIS", "accuracy", "dev")
    assert results(found[2])["71.05"][:3] == ("Heron w/o legs", "WBC", "BLEU")
    assert [each[1:3] for each in results(found[3]).values()] == [("Quora Question Pairs", "F1"), ("RTE", "accuracy")]
    assert results(found[4])["40.1"][1] == ""


def test_ordinary_words_are_no_benchmarks_and_abbreviations_are_the_papers():
    first, second = read(
        table("Accuracy on SNLI.", "Model | Easy | Hard | Time \n = \n Otter | 90.1 | 70.1 | 3.5"),
        table("Results.", "Model | SOP | < \n | WS | R-1 \n = \n Otter | 50.1 | 40.1", "2"),
        body="We use Stanford Online Products (SOP), and report the wading score (WS) and ROUGE.",
    ).tables
    assert results(first)["70.1"] == ("Otter", "SNLI", "accuracy", "Hard")
    assert results(first)["3.5"][2] == "time"
    assert [each[1:3] for each in results(second).values()] == [
        ("Stanford Online Products", "WS"),
        ("Stanford Online Products", "ROUGE-1"),
    ]


def test_kinds_of_tables():
    scores = "Model | F1 \n = \n Heron | 80.1 \n Short legs | 79.1"
    tables = {
        "other": [
            table("Statistics of the data.", "Dataset | Train | Test | Avg. length \n = \n SNLI | 549 | 98 | 14.1"),
            table("Hyperparameters.", "Name | Value \n = \n Dropout | 0.1 \n Learning rate | 0.001"),
            table("Our corpora.", "Corpus | Sentences | Tokens \n = \n Marsh | 1,200 | 31,000 \n Pond | 800 | 9,000"),
            table("An example.", "Question | Answer \n = \n Who wades? | The heron."),
            table("A picture.", "|"),
        ],
        "ablation": [table("Ablation study.", scores), table("Effect of the legs.", scores)],
        "results": [
            table("Comparison.", scores),
            table("F1 for different numbers of shots.", "Model | 1 | 5 \n = \n BERT | 50.1 | 60.1"),
        ],
    }
    for kind, examples in tables.items():
        for found in read(*examples).tables:
            assert (found.kind, bool(found.results)) == (kind, kind != "other")


def test_a_huge_table_in_a_repetitive_text_takes_little_time():
    header = " | ".join(["Model", *(f"Set{column} F1/EM" for column in range(70))])
    rows = (" | ".join([f"aaa{row} (Aaa et al., 2020)", *["1.5/2.5"] * 70]) for row in range(30))
    huge = table("on the A " * 5000, "\n".join([header, "=", *rows]))
    start = time.process_time()
    [found] = read(huge, body="Table 1 our Aaa (Aaa, " * 5000 + "a" * 100_000 + " A dataset" * 5000).tables
    assert len(found.results) > 3000
    assert time.process_time() - start < 5
