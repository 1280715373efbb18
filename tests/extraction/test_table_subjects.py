"""Which headers are benchmarks or metrics, and which only look so."""

import pytest

from tests.extraction.tables import read, results, table


def columns(caption: str, header: str, body: str = "") -> list[tuple[str, str]]:
    """The benchmark and metric under each of the header's labels."""
    scores = " | ".join(f"{50 + at}.1" for at in range(header.count("|") + 1))
    [found] = read(table(caption, f"Model | {header} \n = \n Otter [1] | {scores}"), body=body).tables
    return [(each.benchmark, each.metric) for each in found.results]


@pytest.mark.parametrize(
    ("caption", "header", "body", "benchmarks"),
    [
        ("Accuracy.", "SNLI | RTE | Mrsh. P. | QZ", "", ["SNLI", "RTE", "", ""]),
        ("Accuracy.", "SNLI | Mrsh. P.", "We use the Marsh Polarity dataset.", ["SNLI", "Marsh Polarity"]),
        ("Accuracy.", "SNLI | Head | Tail", "", ["SNLI", "", ""]),
        ("Accuracy.", "SNLI | WaddingQA", "WadingQA is a new dataset.", ["SNLI", "WadingQA"]),
        ("Accuracy.", "MME | GQA | SNLI", "", ["MME", "GQA", "SNLI"]),
        ("Accuracy.", "SNLI | Wet-SNLI", "We have also made Wet-SNLI out of what was left.", ["SNLI", "Wet-SNLI"]),
        ("Accuracy on SNLI.", "WET | DRY", "It has the WET and DRY datasets.", ["SNLI", "SNLI"]),
        ("Results on S3DIS.", "mIoU", "", ["S3DIS"]),
        ("Results on our internal data.", "F1", "We use the SNLI dataset. SNLI is large. SNLI is old.", [""]),
    ],
)
def test_benchmarks_of_columns(caption, header, body, benchmarks):
    assert [name for name, _ in columns(caption, header, body)] == benchmarks


@pytest.mark.parametrize(
    ("caption", "header", "body", "metrics"),
    [
        ("Tracking.", "AUC | AO | P-Norm | SR0.5", "", ["AUC", "AO", "P-Norm", "SR0.5"]),
        ("Depth.", "RMSE | δ1", "", ["RMSE", "δ1"]),
        ("Captions.", "B@4 | M | C", "We report BLEU, METEOR and CIDEr.", ["BLEU-4", "METEOR", "CIDEr"]),
        ("Results.", "r | ρ", "We use Pearson and Spearman.", ["Pearson correlation", "Spearman correlation"]),
        ("PSNR of scenes.", "Chair | Ship", "", ["PSNR", "PSNR"]),
        ("Results. We give F1 and accuracy.", "Easy | Hard | F1", "", ["accuracy", "accuracy", "F1"]),
        ("Results. We give ROUGE-L. See the appendix for BLEU.", "de | fi", "", ["ROUGE-L", "ROUGE-L"]),
        ("WadeQ scores of each model.", "de | fi", "We report BLEU.", ["WadeQ", "WadeQ"]),
        ("Results.", "W-LM", "Wading is measured by WLM.", ["W-LM"]),
        ("Results.", "MMLU", "Table 1 shows what a high compression rate does.", [""]),
        ("Poses.", "ADD-S | ADD(-S)", "", ["ADD-S", "ADD(-S)"]),
    ],
)
def test_metrics_of_columns(caption, header, body, metrics):
    assert [name for _, name in columns(caption, header, body)] == metrics


def test_each_part_has_its_own_header_and_a_corner_may_name_the_benchmark():
    parts, corner = read(
        table(
            "Results.",
            """
            (a) SNLI
            Model | Dev | < | Test | <
                  | EM | F1 | EM | F1
            =
            Otter | 60.1 | 70.1 | 60.2 | 70.2
            (b) RTE
            Model | Accuracy | AUC
            Otter | 50.1 | 50.2
            """,
        ),
        table("Results.", "CIFAR-10 | Accuracy \n = \n Otter [1] | 90.1 \n Heron | 91.1", "2"),
    ).tables
    assert results(parts)["50.2"] == ("Otter", "RTE", "AUC", "")
    assert results(corner)["91.1"] == ("Heron", "CIFAR-10", "accuracy", "")
