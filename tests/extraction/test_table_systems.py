"""A number's system: its name, whose it is, and what it cites."""

from catalog.pdf.layout import Layout, ReferenceEntry
from tests.extraction.tables import own, read, reader, table

REFERENCES = (
    ReferenceEntry("", "1", families=("Quill", "Moss", "Fern"), year="2017"),
    ReferenceEntry("", "2", families=("Quill", "Reed"), year="2017"),
    ReferenceEntry("", "3", families=("van Dyke",), year="2018a"),
    ReferenceEntry("", "4", families=("van Dyke",), year="2018b"),
    ReferenceEntry("", "SM19", families=("Sedge", "Moss"), year="2019"),
)
UNNAMED = {"title": "Reading Slowly", "abstract": "We propose a method that reads slowly."}


def test_citations_leave_the_name_and_give_the_reference():
    [found] = read(
        table(
            "F1 on SQuAD.",
            """
            Model | F1
            =
            Otter (Quill et al., 2017) | 70.1
            Quill and Reed (2017) | 70.2
            Stoat [3] | 70.3
            Mink (van Dyke, 2018b) | 70.4
            Shrew (van Dyke, 2018) | 70.5
            Weasel [SM19] | 70.6
            Vole | 70.7
            Marten [77] | 70.8
            """,
        ),
        body="Another reader is Vole (Sedge and Moss, 2019), which digs.",
        references=REFERENCES,
    ).tables
    assert [(each.system, each.reference) for each in found.results] == [
        ("Otter", 0),
        ("Quill and Reed (2017)", 1),
        ("Stoat", 2),
        ("Mink", 3),
        ("Shrew", None),
        ("Weasel", 4),
        ("Vole", 4),
        ("Marten", None),
    ]
    assert own(found) == []


def test_continuations_take_the_name_and_the_owner_of_their_parent():
    findings = read(
        table(
            "F1 on SQuAD.",
            """
            Model | F1
            =
            Otter [1] | 70.1
            + pruning | 70.2
            + Heron | 70.3
            Otter (our implementation) | 70.4
            -
            This work | 75.1
            + pruning | 75.2
            - char | 75.3
            Heron-LARGE (ours) | 75.4
            """,
        ),
        table("Ablations.", "Model | F1 \n = \n w/o legs | 71.1 \n Baseline | 70.1 \n Full model | 75.1", "2"),
    )
    assert findings.own_methods == ("Heron",)
    assert [(each.system, each.is_own, each.is_ablation) for found in findings.tables for each in found.results] == [
        ("Otter", False, False),
        ("Otter + pruning", False, False),
        ("Otter + Heron", True, False),
        ("Otter (our implementation)", False, False),
        ("Heron (ours)", True, False),
        ("Heron + pruning", True, False),
        ("Heron - char", True, True),
        ("Heron-LARGE", True, False),
        ("Heron w/o legs", True, True),
        ("Baseline", False, False),
        ("Heron (full model)", True, False),
    ]


def test_rows_that_only_vary_something_are_variants_of_the_papers_method():
    sizes, parts = read(
        table("Effect of the depth on SNLI.", "Layers | Acc \n = \n 2 | 84.1 \n 4 | 85.1"),
        table("Ablation on SNLI.", "Legs | Beak | Acc \n = \n ✓ | ✗ | 83.1 \n ✓ | ✓ | 85.1", "2"),
    ).tables
    assert own(sizes) == ["Heron (Layers 2)", "Heron (Layers 4)"]
    assert own(parts) == ["Heron (with Legs)", "Heron (with Legs, with Beak)"]
    assert {each.condition for found in (sizes, parts) for each in found.results} == {""}


def test_own_rows_of_a_method_without_a_name():
    by_place = "Model | F1 \n = \n Otter [1] | 70.1 \n Stoat [2] | 71.1 \n - \n Slow reader | 75.1 \n Human | 90.1"
    again = "Model | EM \n = \n Slow reader | 65.1 \n Vole | 61.1 \n Slow reader + pauses | 66.1"
    first, second = read(table("Results.", by_place), table("More results.", again, "2"), **UNNAMED).tables
    assert (own(first), own(second)) == (["Slow reader"], ["Slow reader", "Slow reader + pauses"])

    by_heading = "Model | F1 \n = \n Our models \n Snail | 75.1 \n Previous work \n Vole | 70.1"
    assert own(read(table("Results.", by_heading), **UNNAMED).tables[0]) == ["Snail"]

    plain = table("Results.", "Model | F1 \n = \n SlowNet | 75.1 \n Vole | 70.1")
    findings = read(plain, body="Therefore we propose SlowNet, which is better than Vole.", **UNNAMED)
    assert (findings.own_methods, own(findings.tables[0])) == (("SlowNet",), ["SlowNet"])
    assert own(reader().read(Layout((), tables=(plain,)), own_methods=["Vole"]).tables[0]) == ["Vole"]


def test_a_paper_that_only_evaluates_has_no_own_rows():
    findings = read(
        table(
            "Accuracy.",
            "Model | A | B \n = \n GPT-4 [1] | 70.1 | 50.1 \n Otter [2] | 60.1 | 40.1 \n - \n Vole | !80.1 | !60.1",
        ),
        title="PondBench: A Benchmark of Questions on Ponds",
        abstract="We introduce PondBench, a benchmark of 900 questions, and evaluate three language models on it.",
    )
    [found] = findings.tables
    assert (findings.own_methods, own(found)) == ((), [])
    assert {each.benchmark for each in found.results} == {"PondBench"}
