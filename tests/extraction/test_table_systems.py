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


def test_own_rows_by_bold_namesakes_and_what_is_added_to_each_model():
    presented = {"title": "Reading Slowly", "abstract": "We present a way to read slowly."}
    rows = "Model | F1 \n = \n Vole | 70.1 \n Mink | 71.1 \n SlowNet-small | 72.1 \n SlowNet-large | !73.1"
    assert own(read(table("Results.", rows), **presented).tables[0]) == ["SlowNet-small", "SlowNet-large"]

    rows = "Model | F1 \n = \n BERT | 70.1 \n + noise | 70.2 \n + pauses | 72.1 \n T5 | 74.1 \n + pauses | 75.1"
    assert own(read(table("Results.", rows), **presented).tables[0]) == ["BERT + pauses", "T5 + pauses"]


def test_studies_of_the_papers_method_have_its_variants_for_rows():
    header = "Model | SNLI | RTE \n = \n"
    main, inputs, backbones, parts, again = read(
        table("Accuracy.", header + "Otter | 80.15 | 60.15 \n Heron | 85.25 | 65.25"),
        table("Accuracy by input.", header + "Eyes | 81.35 | 61.35 \n Eyes and ears | 85.25 | 65.25", "2"),
        table("Accuracy of Heron with different encoders.", header + "BERT | 83.4 | 63.4 \n T5 | 84.4 | 64.4", "3"),
        table("Ablations.", "Model | F1 \n = \n SNLI \n w/o legs | 82.5 \n RTE \n w/o legs | 62.5", "4"),
        table("Accuracy again.", header + "Otter | 80.15 | 60.15 \n Vole | 79.6 | 59.6 \n Heron | 85.25 | 65.25", "5"),
    ).tables
    assert (inputs.kind, own(inputs)) == ("ablation", ["Eyes", "Eyes and ears"])
    assert own(backbones) == ["Heron (BERT)", "Heron (T5)"]
    assert own(parts) == ["Heron w/o legs"]
    assert [(found.kind, own(found)) for found in (main, again)] == [("results", ["Heron"])] * 2


def test_groups_of_columns_and_the_papers_data_are_no_systems():
    rows = "| Baselines | < | Our methods | < \n | Otter | Vole | Wade | Stalk \n = \n SNLI | 70.1 | 70.2 | 72.1 | 72.2"
    [found] = read(table("Accuracy.", rows)).tables
    assert [each.system for each in found.results] == ["Otter", "Vole", "Wade", "Stalk"]
    assert own(found) == ["Wade", "Stalk"]

    findings = read(
        table("Results.", "Test data | F1 \n = \n PondSet | 70.1 \n SNLI | 60.1"),
        title="Listening to Ponds",
        abstract="We introduce PondSet, a new benchmark of calls. We also propose FrogNet, a model that hears them.",
    )
    assert findings.own_methods == ("FrogNet",)
    assert [(each.system, each.benchmark) for each in findings.tables[0].results] == [
        ("FrogNet", "PondSet"),
        ("FrogNet", "SNLI"),
    ]


def test_headings_and_captions_tell_settings_and_owners():
    groups = "Ensemble runs: | F1 \n = \n Otter | 80.1 \n - \n Vole | 79.1 \n Individual models: \n Otter | 78.1"
    parts = "Model | F1 \n = \n Otter | 60.1 \n Heron | 65.1 \n Ablations \n Short legs | 63.1 \n BERT | 62.1"
    bases = "| F1 | Speed \n = \n with Vole \n Heron | 51.1 | x2.0 \n with Mink+ \n Heron | 52.1 | x3.5"
    runs = "Model | Max | Mean \n = \n Otter | 41.1 | 40.1 \n Heron | 43.1 | 42.1"
    choices = "Model | F1 \n = \n none | 31.1 \n sum | 32.1 \n no-op | 30.1"
    groups, parts, bases, runs, choices = read(
        table("Results.", groups),
        table("Results.", parts, "2"),
        table("Results.", bases, "3"),
        table("F1 of five runs.", runs, "4"),
        table("Results. Our model needs no gate.", choices, "5"),
    ).tables
    assert [each.condition for each in groups.results] == ["ensemble", "ensemble", "single"]
    assert [(each.system, each.is_ablation) for each in parts.results if each.is_own] == [
        ("Heron", False),
        ("Short legs", True),
    ]
    assert [each.condition for each in bases.results] == ["with Vole", "with Mink+"]
    assert [each.condition for each in runs.results[:2]] == ["best run", "mean of runs"]
    assert own(choices) == ["Heron (none)", "Heron (sum)", "Heron (no-op)"]
    assert not any(each.is_ablation for each in choices.results)
