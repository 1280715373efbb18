"""A text that is no list of abstracts is refused, and one that is one is not."""

import textwrap

import pytest

from catalog.formats.record import Record
from tests.formats.reading import read
from tests.papers import LANTERN, MOSSGATE

FIRST, SECOND = LANTERN["abstract"], MOSSGATE["abstract"]
OTHER_TEXTS = [
    ("a log", "unpacking the package fern 1.2 into /opt/fern\nsetting up the package moss 3.4 in /opt/moss\n" * 3),
    ("settings", "# How many workers there are.\n# More of them need more memory.\n# The default is two.\nworkers 2"),
    ("a manual", "# Fern\n\nRun `fern` with `--all` or `--one`.\n\nIt reads `a.ini` and `b.ini`,\nand writes `out`."),
    ("a log", "2024-03-01 10:00:01 INFO started the worker\n2024-03-01 10:00:02 ERROR lost the database connection"),
    ("a log", "Epoch 1 finished with a training loss of 0.9\nEpoch 2 finished with a training loss of 0.7"),
    (
        "source code",
        'import os\n\n\ndef main():\n    """Prints the folder."""\n    folder = os.getcwd()\n    print(folder)',
    ),
    ("source code", "#include <stdio.h>\nint main(void) {\n  puts(greeting);\n  return status;\n}"),
    ("LaTeX", f"% draft\n\\documentclass{{article}}\n\\begin{{document}}\n\n{FIRST}\n\n\\end{{document}}"),
    ("HTML", f"Saved page\n<html><body>\n<p>{FIRST}</p>\n</body></html>"),
    ("tagged format", f"ZT Lantern Routing\nZA Mira Quill\nZY 2023\nZB {FIRST}\n\nZT Moss\nZA Oona Dask\nZY 2022"),
    (
        "references",
        "Quill, M., & Tarn, H. (2023). Lantern routing. Quiet Computing, 3(2), 1-9.\n\n"
        "Dask, O. (2022). Moss grows on frozen layers. Harbour Press.",
    ),
    (
        "references",
        "[1] M. Quill and H. Tarn, “Lantern routing,” in Proc. ICML, 2023.\n"
        "[2] O. Dask, “Moss grows on frozen\nlayers,” Harbour Science, vol. 2, 2022.",
    ),
    (
        "references",
        "1. Quill M, Tarn H. Lantern routing. Quiet Comput. 2023;3:1-9.\n"
        "2. Dask O. Moss grows slowly. Harb Sci. 2022;2:5.",
    ),
    (
        "a licence",
        "Copyright 2024 Mira Quill\n\nPermission is hereby granted to all who hold a copy to do as they like.",
    ),
    (
        "a meeting",
        "Lab meeting, 3 March\n\nAttendees: Mira, Hugo\n\nHugo showed the new router.\n\nAction items:\n- Rerun it.",
    ),
    ("an outline", "Shopping\n\n- two pints of milk.\n- a loaf of bread.\n- some eggs.\n- more coffee."),
    (
        "a letter",
        "Dear Hugo,\n\nThanks for the draft that came on Monday, which was a pleasure to read on the long "
        "train ride home.\n\n"
        "Please send the figures as well when they are ready, and tell Mira about the changed date of the talk.",
    ),
]


@pytest.mark.parametrize(("kind", "content"), OTHER_TEXTS, ids=[kind for kind, _ in OTHER_TEXTS])
def test_it_is_refused_with_its_cause(kind, content):
    (refusal,) = read(content)
    assert kind in refusal.cause


@pytest.mark.parametrize(
    "content",
    [
        f"AI {FIRST}\n\nLLM {SECOND}",
        f"Lantern\nQuill, M., Tarn, H. (2023).\n{FIRST}\n\n{SECOND}",
        f"Title: Lantern\nAuthors: Mira Quill\nAbstract: {FIRST}\n\nTitle: Moss\nAuthors: O. Dask\nAbstract: {SECOND}",
        f"\\textbf{{Lantern}} sets $k = 2$. {FIRST}\n\n\\emph{{Moss}} uses the <p> token. {SECOND}",
        "\n\n".join(textwrap.fill(text, 40) for text in (FIRST, SECOND)),
        f"Meeting summaries are hard to write. {FIRST}\n\nDecisions, once made, are kept. {SECOND}",
        "Recently, Transformers have grown (Quill, 2023). We shrink them.\n\nMoss grows on layers. We measure it.",
    ],
    ids=["acronyms", "cited", "labelled", "tex", "narrow", "meetings", "short"],
)
def test_abstracts_that_resemble_one_are_read(content):
    assert [type(item) for item in read(content)] == [Record, Record]
