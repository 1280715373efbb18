"""Which headers are benchmarks or metrics, and which only look so."""

import pytest

from tests.extraction.tables import own, read, results, table

ON_SNLI = "We use the SNLI dataset. SNLI is large. SNLI is old."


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
        ("Accuracy.", "QZ | Marsh | DBQ | Pnd. P. | Pnd. F.", ON_SNLI, [""] * 5),
        ("Accuracy on several review datasets.", "Easy", ON_SNLI, [""]),
        ("Accuracy.", "Easy", ON_SNLI, ["SNLI"]),
        ("Results on Pascal VOC12.", "mIoU", "", ["PASCAL VOC 2012"]),
        ("Results on Gigawords.", "ROUGE-1", "", ["Gigaword"]),
        ("Results on WSJ Section 23.", "F1", "We parse the Penn Treebank.", ["Penn Treebank"]),
        ("Results on WSJ.", "WER", "Our WER falls with text of the Penn Treebank.", ["WSJ"]),
        (
            "Results on the CBT dataset.",
            "F1",
            "We take the Children’s Book Test (CBT). The CBT dataset is big.",
            ["CBT"],
        ),
        ("Results on S3DIS.", "mIoU", "", ["S3DIS"]),
        ("Results on our internal data.", "F1", ON_SNLI, [""]),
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
        ("Results.", "PondQA", "Table 1 lists all, and recall that it is small.", [""]),
        ("Results.", "TruthfulQA", "Table 1 shows what a high compression rate does.", [""]),
        ("Results.", "EM | Score", "We report exact match.", ["EM", "score"]),
        ("Results.", "Sparsity", "Table 1 shows that accuracy holds.", ["Sparsity"]),
        ("Results on SNLI.", "A.R. | C.R.", "Table 1 shows that accuracy holds.", ["", ""]),
        ("Error rates.", "SNLI | Yelp P. | Yelp F.", "We use the Yelp dataset.", ["error rate"] * 3),
        ("Results.", "R10@1 | Rec. loss", "", ["R10@1", "loss"]),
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


def test_a_year_and_the_papers_spelling_are_kept():
    found = read(table("Errors.", "Model | KITTI 2012 | KITTI 2015 | WMT20 \n = \n Otter [1] | 1.1 | 2.2 | 3.3"))
    assert [(each.benchmark, each.condition) for each in found.tables[0].results] == [
        ("KITTI", "2012"),
        ("KITTI", "2015"),
        ("WMT 2020", ""),
    ]
    assert "WMT20" in found.spellings["WMT 2020"]


def test_the_text_does_not_overrule_the_tables():
    _, loose, tasks = read(
        table("BLEU on WMT20.", "Model | de \n = \n Otter [1] | 30.1 \n Heron | 31.1"),
        table("Results on WMT20.", "Model | fi \n = \n Otter [1] | 20.1 \n Heron | 21.1", "2"),
        table(
            "BLEU.",
            "Task | Otter [1] | Heron \n = \n Tagging | 1.1 | 2.1 \n Parsing | 1.2 | 2.2 \n GLUE | 1.3 | 2.3",
            "3",
        ),
        body="Table 2 shows the accuracy of Heron. Table 3 has GLUE too.",
    ).tables
    assert results(loose)["21.1"][2] == "BLEU"
    assert [results(tasks)[each][1] for each in ("2.1", "2.3")] == ["", "GLUE"]


def test_rows_of_percentages_are_no_systems():
    rows = "Answers | Stoat | Vole \n = \n Right (%) | 60.1 | 70.1 \n Wrong (%) | 30.1 | 20.1"
    [found] = read(table("Results on GSM8K.", rows)).tables
    assert results(found)["60.1"][:3] == ("Stoat", "GSM8K", "Right")


def test_plain_rows_after_the_baseline_are_those_of_a_method_without_a_name():
    rows = "Model | F1 \n = \n baseline | 50.1 \n reeds | 51.1 \n reeds, pooled | 52.1 \n GloVe | 53.1"
    [found] = read(table("Results.", rows), title="On Wading", abstract="We provide a method for wading.").tables
    assert own(found) == ["reeds", "reeds, pooled"]
