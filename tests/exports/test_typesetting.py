"""The files in the programs that they are for."""

import random
import re
import subprocess

import pytest

from catalog.formats.writing import latex_math, latex_text
from tests.conftest import installed
from tests.exports.files import AWKWARD, export
from tests.people import merge, titled
from tests.survey import claim, import_survey, paper, result

PREAMBLE = r"\documentclass[twocolumn]{article}\usepackage[T1]{fontenc}\usepackage{lmodern,booktabs,url}"


def run(folder, program, *arguments):
    done = subprocess.run([installed(program), *arguments], cwd=folder, capture_output=True, errors="replace")
    assert done.returncode == 0, done.stdout[-1500:] + done.stderr
    return done


def typeset(folder):
    return run(folder, "pdflatex", "-halt-on-error", "-interaction=nonstopmode", "-no-shell-escape", "paper").stdout


@pytest.fixture
def awkward(db):
    import_survey(*AWKWARD, paper("Gates", 2026), paper("Doors", 2025))
    export("--format", "csv")
    merge(titled("Gates"), titled("Doors"))


@pytest.mark.any_database
@pytest.mark.parametrize(("package", "style"), [("", "alpha"), (r"\usepackage[numbers]{natbib}", "abbrvnat")])
def test_tables_and_bibliography_compile(awkward, tmp_path, package, style):
    many = [claim(f"Run {n} wins {n}% on Chat_Arena.", result(n, "win_rate", ["Chat_Arena"])) for n in range(1, 70)]
    import_survey(paper("Many Runs", 2026, "", *many))
    if package:  # which has one letter for each entry with the same label
        import_survey(*(paper(f"Beyond [Gate] {number}", 2026) for number in range(30)))
    for name, query in (
        ("claims", ""),
        ("grid", ""),
        ("evidence", "benchmark=chat-arena"),
        ("comparison", "sort=oldest&since=2000"),
    ):
        export("--list", name, "--format", "latex", "--filter", query, "--output", tmp_path / f"{name}.tex")
    export("--format", "bibtex", "--output", tmp_path / "papers.bib")
    body = r"\input{claims}\input{grid}\input{evidence}\cite{doors2025}\nocite{*}"
    ending = rf"\bibliographystyle{{{style}}}\bibliography{{papers}}\end{{document}}"
    (tmp_path / "paper.tex").write_text(rf"{PREAMBLE}{package}\begin{{document}}{body}\input{{comparison}}{ending}")
    typeset(tmp_path)
    run(tmp_path, "bibtex", "paper")
    typeset(tmp_path)
    assert "undefined" not in typeset(tmp_path)
    printed = " ".join((tmp_path / "paper.bbl").read_text().split())
    assert printed.count(r"\bibitem") == (38 if package else 8)
    assert r"50\% Less R\&D: snake\_case, \#1 and {$O(\sqrt{n} \log n)$} in {$\mathbb{R}^d$}" in printed
    assert r"van~der Reed, Jr." in printed
    assert r"\input" not in printed


def test_any_text_compiles(tmp_path):
    parts = [*"\\{}$^_%&#~'[]*1ax ", "$", "$", "\u0303", "\n", *map(chr, range(0x80, 0x2300, 7)), "𝒪", "🙂"]
    commands = [f"\\{name}" for name in (*latex_math._ARGUMENTS, "input", "end", "left", "par")]
    rng = random.Random(7)
    texts = ["".join(rng.choices(parts[:22], k=8) + rng.choices(parts, k=3)) for _ in range(2000)]
    texts += ["".join(rng.sample(text, len(text))) for text in texts]
    tokens = [*"{}^_'x2[ "] * 15 + commands
    formulas = [" ".join(rng.choices(tokens, k=rng.randint(1, 6))) for _ in range(8000)]
    assert sum(map(latex_math.is_safe, formulas)) > 1000
    texts += [*map(chr, range(0x2300)), *(rf"\({formula}\)" for formula in formulas)]
    boxes = "".join(f"\\setbox0\\hbox{{{latex_text.of_markup(text)}}}\n" for text in texts)
    stand_ins = "".join(latex_text.STAND_INS.values())
    (tmp_path / "paper.tex").write_text(rf"{PREAMBLE}{stand_ins}\begin{{document}}{boxes}Done\end{{document}}")
    assert "(1 page" in typeset(tmp_path)


@pytest.mark.any_database
def test_pandoc_cites_from_the_csl(awkward, tmp_path):
    export("--format", "csl", "--output", tmp_path / "papers.json")
    table = export("--list", "claims", "--format", "markdown")
    (tmp_path / "paper.md").write_text(f"---\nnocite: '@*'\n---\n\nSee [@doors2025].\n\n{table}")
    done = run(tmp_path, "pandoc", "paper.md", "--citeproc", "--bibliography=papers.json", "-tplain", "--columns=900")
    assert done.stderr == ""
    assert "(Müller et al. 2026)" in done.stdout
    assert re.search(r"Müller, Zoë K\., .*Salt and Pepper Labs\. 2026\. “50% Less R&D: Snake_case", done.stdout)
    assert "for $5 × 2 at α ≤ 1.†" in done.stdout
