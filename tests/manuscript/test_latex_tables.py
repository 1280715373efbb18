import pytest

from catalog.extraction.tables.reader import TableReader
from catalog.extraction.vocabulary import load_vocabulary
from tests.manuscript.projects import read, rows_of

ROWS = r"Method & A & B \\ \hline Moss & 1.5 & 2.5 \\ Fern & 3.5 & 4.5 \\"
READ = [["Method", "A", "B"], ["Moss", "1.5", "2.5"], ["Fern", "3.5", "4.5"]]
TABULAR = rf"\begin{{tabular}}{{lcc}}{ROWS}\end{{tabular}}"


def table_of(rows, columns="lccc", preamble=""):
    [table] = read(rf"\begin{{tabular}}{{{columns}}}{rows}\end{{tabular}}", preamble).layout.tables
    return table


@pytest.mark.parametrize(
    ("written", "text", "marks"),
    [
        (r"$76.1 \pm 0.2$", "76.1 ± 0.2", ""),
        (r"76.1$_{\pm 0.2}$", "76.1 ± 0.2", ""),
        (r"$76.1_{0.2}$", "76.1 (0.2)", ""),
        (r"76.1\tiny{0.2}", "76.1 (0.2)", ""),
        (r"76.1{\scriptsize\textcolor[rgb]{0,.5,0}{+1.2}}", "76.1 (+1.2)", ""),
        (r"\cellcolor{red!10}\phantom{0}6.1\rlap{$^{\dagger}$}", "6.1", "†"),
        (r"76.1\textsuperscript{*}\tnote{a}", "76.1", "*a"),
        (r"76.1$^2$", "76.1", "2"),
        (r"76.1\footnote{Run 3 times.}", "76.1", "1"),
        (r"\SI[round-mode=places]{76.1}{\percent}", "76.1%", ""),
        (r"\num{1.2e-3}", "1.2e-3", ""),
        (r"12{,}345\rule{0pt}{2.6ex}", "12,345", ""),
        (r"\makecell[c]{76.1\\(0.2)}", "76.1 (0.2)", ""),
        (r"\begin{tabular}[c]{@{}c@{}}Top-1\\ acc.\end{tabular}", "Top-1 acc.", ""),
        (r"\rotatebox[origin=c]{90}{\parbox{2cm}{\centering COCO}}", "COCO", ""),
        (r"Moss$_\text{large}$\ddag~\citep[Table 2]{moss}", "Moss-large [1]", "‡"),
        (r"\sout{75.0} 76.1", "76.1", ""),
        (r"\ding{51}", "✓", ""),
    ],
)
def test_cell(written, text, marks):
    cell = table_of(rf"Method & Score \\ 1 & {written}").cells[-1]
    assert (cell.text, cell.marks) == (text, marks)


@pytest.mark.parametrize(
    "body",
    [
        rf"\begin{{table*}}[t]\caption[S]{{Scores.}}\label{{t}}\resizebox{{\linewidth}}{{!}}{{{TABULAR}}}\end{{table*}}",
        rf"\begin{{wraptable}}[9]{{r}}{{5cm}}\vspace{{-1em}}{TABULAR}\caption{{Scores.\label{{t}}}}\end{{wraptable}}",
        rf"\begin{{sidewaystable}}\begin{{adjustbox}}{{width=5cm}}{TABULAR}\end{{adjustbox}}"
        r"\caption{Scores.}\label{t}\end{sidewaystable}",
        r"\begin{figure}\begin{minipage}{4cm}\includegraphics{a}\caption{A plot.}\end{minipage}"
        rf"\begin{{minipage}}{{4cm}}{TABULAR}\captionof{{table}}{{Scores.}}\label{{t}}\end{{minipage}}\end{{figure}}",
        rf"\begin{{center}}\captionof{{table}}{{Scores.}}\label{{t}}{TABULAR}\end{{center}}",
        *(
            rf"\begin{{table}}\caption{{Scores.}}\label{{t}}\begin{{{name}}}{arguments}{ROWS}\end{{{name}}}\end{{table}}"
            for name, arguments in {
                "tabular*": r"{\linewidth}{@{\extracolsep{\fill}}l*{2}{S[table-format=1.1]}}",
                "tabularx": r"{\linewidth}{Xcc}",
                "NiceTabular": r"{lcc}[hvlines]\CodeBefore\rowcolor{gray}{1}\Body ",
                "tblr": "{colspec={lcc}, row{1}={font=\\bfseries}}",
            }.items()
        ),
        r"\begin{longtable}{lcc}\caption{Scores.}\label{t}\\ Method & A & B \\ \hline\endfirsthead Again & A & B \\"
        r"\endhead \multicolumn{3}{r}{Continued}\\ \endfoot Moss & 1.5 & 2.5 \\ Fern & 3.5 & 4.5\end{longtable}",
        rf"\begin{{longtblr}}[caption={{Scores.}}, label={{t}}]{{lcc}}{ROWS}\end{{longtblr}}",
        rf"\begin{{table}}\caption{{Scores.}}\label{{t}}\begin{{tabular}}{{c}}{TABULAR}\end{{tabular}}\end{{table}}",
    ],
)
def test_environment(body):
    layout = read(rf"\section{{Results}} See \cref{{t}}. \section{{End}} {body}").layout
    [table] = layout.tables
    assert (table.number, table.caption, table.section, table.header_rows) == ("1", "Scores.", "Results", 1)
    assert rows_of(table) == READ
    assert "See Table 1." in layout.pages[0].text


def test_spans_rules_and_headings():
    table = table_of(
        r"""\toprule & \multirow{2}*{Method} & & \multicolumn{2}{c}{\bf GLUE} \\ \cmidrule(lr){4-5}
        & & & MNLI & RTE \\ \midrule \rowcolor{gray} & \multicolumn{4}{c}{\it Frozen} \\
        & Moss & & 1.5 & 2.5 \\[2pt] \multirow{-2}{*}{Small} & Fern & & \best{3.5} & \underline{4.5} \\ \line
        \textbf{\multirow{9}{*}[1ex]{Large}} & Moss & & 5.5 & 6.5 \\ \\ & Fern & & 7.5 & 8.5 \\ \bottomrule""",
        "llccc",
        r"\def\best#1{$\mathbf{#1}$}\newcommand{\line}{\noalign{\hrule height 1pt}}",
    )
    cells = {cell.text: cell for cell in table.cells}
    places = {text: (cell.row, cell.column, cell.row_span, cell.column_span) for text, cell in cells.items()}
    assert (table.header_rows, table.rules_above) == (2, (5,))
    assert [places[text] for text in ("Method", "GLUE", "Frozen", "Small", "Large", "8.5")] == [
        (0, 1, 2, 1),
        (0, 2, 1, 2),
        (2, 0, 1, 4),
        (3, 0, 2, 1),
        (5, 0, 2, 1),
        (6, 3, 1, 1),
    ]
    assert (cells["3.5"].is_bold, cells["4.5"].is_bold, cells["4.5"].is_underlined) == (True, False, True)


@pytest.mark.parametrize(
    ("name", "columns", "heading"),
    [("tblr", "lcc", r"\SetCell[c=2]{c}"), ("tblr", "cell{1}{2}={c=2}{c}", ""), ("NiceTabular", "lcc", r"\Block{1-2}")],
)
def test_spans_that_keep_their_ampersands(name, columns, heading):
    [table] = read(rf"\begin{{{name}}}{{{columns}}} & {heading}{{GLUE}} & \\ {ROWS}\end{{{name}}}").layout.tables
    assert (table.cells[0].text, table.cells[0].column, table.cells[0].column_span) == ("GLUE", 1, 2)


def test_hidden_and_joined_columns():
    table = table_of(
        r"Method & Old & \multicolumn{2}{c}{A} & \multicolumn{2}{c}{B} \\ Moss & 9.9 & 76 & 1 & 80.5 & 0.2",
        r"lHr@{.}lr@{$\,\pm\,$}l",
        r"\newcolumntype{H}{>{\setbox0=\hbox\bgroup}c<{\egroup}@{}}",
    )
    assert rows_of(table) == [["Method", "A", "B"], ["Moss", "76.1", "80.5 ± 0.2"]]


def test_a_macro_that_is_not_defined_may_name_a_row():
    table = table_of(r"\topstrut & A \\ \ours & 1.5\tablefootnote{Our run.}")
    assert (rows_of(table), table.caption) == ([["A"], ["ours", "1.5"]], "1: Our run.")


def test_numbers_parts_notes_and_places():
    manuscript = read(
        "\n".join(
            [
                r"\begin{table}\includegraphics{a}\caption{A picture.}\end{table}",
                rf"\begin{{table}}\subfloat[Dev]{{{TABULAR}}}",
                rf"\begin{{subtable}}{{4cm}}{TABULAR}\caption{{Test}}\label{{b}}\end{{subtable}}\caption{{Both.}}",
                rf"\end{{table}}\begin{{table}}{TABULAR}\caption{{One.}}{TABULAR}\caption{{Two.}}\end{{table}}",
                r"Table~\ref{b}. \appendix\setcounter{table}{0}\renewcommand{\thetable}{S\arabic{table}}\input{more}",
            ]
        ),
        more_tex=rf"\begin{{table}}\begin{{threeparttable}}\caption{{More.}}{TABULAR}\begin{{tablenotes}}[para]"
        r"\item[a] From \citet{pine}.\end{tablenotes}\end{threeparttable}\end{table}",
    )
    assert [(manuscript.place(at), table.caption) for at, table in enumerate(manuscript.layout.tables)] == [
        ("Table 2, main.tex, line 5", "Dev. Both."),
        ("Table 2, main.tex, line 6", "Test. Both."),
        ("Table 3, main.tex, line 7", "One."),
        ("Table 4, main.tex, line 7", "Two."),
        ("Table S1, more.tex, line 1", "More. From Pine and Oak [1]."),
    ]
    assert "Table 2." in manuscript.layout.pages[0].text


@pytest.mark.parametrize(
    ("first", "second"),
    [(r"Moss~\cite{moss} &", r"\citet{pine} &"), (r"Moss & \citet{moss}", r"Pine & \citep{pine}")],
)
def test_the_reader_of_tables_credits_each_row(first, second):
    manuscript = read(
        rf"""\begin{{table}}\caption{{Top-1 accuracy on ImageNet.}}\begin{{tabular}}{{llc}} Method & & Top-1 \\ \hline
        {first} & 76.1 \\ {second} & 77.2 \\ Oak \cite{{lost}} & & 78.3 \\ Fern (ours) & & 79.4
        \end{{tabular}}\end{{table}}"""
    )
    [table] = TableReader(load_vocabulary()).read(manuscript.layout).tables
    assert [(each.value, manuscript.key(each.reference), each.benchmark) for each in table.results] == [
        (76.1, "moss", "ImageNet"),
        (77.2, "pine", "ImageNet"),
        (78.3, None, "ImageNet"),
        (79.4, None, "ImageNet"),
    ]
