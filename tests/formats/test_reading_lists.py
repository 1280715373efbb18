"""Markdown reading lists, in the styles that public ones have."""

import pytest

from catalog.formats.record import Notice, Record
from tests.formats.reading import omissions, outline, read
from tests.papers import LANTERN

T, URL, CODE = "Lantern Routing for Sparse Experts", "https://arxiv.org/abs/2305.90001", "https://github.com/a/lantern"
BOTH = "Mira Quill, Tobias Wrenfield"
BADGE = "https://img.shields.io/badge"


def papers(content, **options):
    return [item for item in read(content, **options) if isinstance(item, Record)]


def facts(record):
    listing = " ".join(f"{at.venue} {at.year or ''}".strip() for at in record.listings)
    return listing, " ".join(author.family for author in record.authors), record.code_links == [CODE]


@pytest.mark.parametrize(
    ("entry", "listing", "families", "has_code"),
    [
        (f"- [{T}]({URL}) (ICML 2023) [[code]({CODE})]", "ICML 2023", "", True),
        (f"1. **{T}.** ICML 2023. [paper]({URL})\n\n    *{BOTH}.*", "ICML 2023", "Quill Wrenfield", False),
        (f"1. **{T}.**\n*{BOTH}.* NIPS 2017. [paper]({URL})", "NeurIPS 2017", "Quill Wrenfield", False),
        (f"- **{T}** (2023), M. Quill et al. [[pdf]]({URL})", "2023", "Quill", False),
        (f"- **{T} (2023)**, M. Quill and T. Tarn [[pdf]]({URL})", "2023", "Quill Tarn", False),
        (f"- {T} [[Paper]]({URL}) ![]({BADGE}/ICML-2023-blue)", "ICML 2023", "", False),
        (f"- {T}, 2023.11 [[paper]]({URL})[[project]]({CODE})", "2023", "", True),
        (f"- [[paper]]({URL}){T}`(2023)`[[code]]({CODE})", "2023", "", True),
        (f"- {T} (`CVPR 2023`)\n\n  [[Project]](https://a.example/) [[Paper]]({URL})", "CVPR 2023", "", False),
        (f"{T}. ArXiv 2022/09/22, TKDE 2023. [[paper]]({URL})[[code]]({CODE})", "TKDE 2023", "", True),
        (f"- **{T}.** [[Paper]]({URL}) (2024)\n  - Name: Lantern, Code: [[Official]]({CODE})", "2024", "", True),
        (f'* {BOTH}. "{T}." ICLR, 2024. [[pdf]]({URL})', "ICLR 2024", "Quill Wrenfield", False),
        (f'**[3]** Quill, Mira, et al. "**{T}**." (2023). [[pdf]]({URL}) :star:', "2023", "Quill", False),
        (f"- [x] 🔥 **[CVPR'23]** {T} [[Paper]({URL})] [[Code]({CODE})]", "CVPR 2023", "", True),
        (f"- (ACL 2022 Oral) {T} - {URL}", "ACL 2022", "", False),
        (f"- [{T}][one] - Quill et al., 2023\n\n[one]: {URL}", "2023", "Quill", False),
        (f'<ul><li><a href="{URL}"><b>{T}</b></a><br>{BOTH}<br>2023</li></ul>', "2023", "Quill Wrenfield", False),
        (f"### {T}\n- Authors: {BOTH}\n- Venue: ICML 2023\n- Paper: {URL}", "ICML 2023", "Quill Wrenfield", False),
        (f"**{T}**\n\n{BOTH}\n\n[Paper]({URL}) | [GitHub]({CODE})", "", "Quill Wrenfield", True),
        (f"- **{T}**\n  - {BOTH}. *ICML 2023*\n  - [paper]({URL})", "ICML 2023", "Quill Wrenfield", False),
        (f"- {T} [![arXiv]({BADGE}/arXiv-2305.90001-red)]({URL})", "arXiv", "", False),
        (f"- [{T}]({URL}), after [Moss Grows Slowly](https://arxiv.org/abs/2203.90002)", "", "", False),
        (f"* {T}, in *ICML* 2023. [[paper]({URL})] [[official-code]({CODE})]", "ICML 2023", "", True),
        (f"* <b>{T}</b>\\\n*<b>Oona Dask</b>, {BOTH}*\\\n[[pdf]]({URL})", "", "Dask Quill Wrenfield", False),
        (f"1. **{T}** *{BOTH}* `EMNLP 2022` [[pdf]]({URL})", "EMNLP 2022", "Quill Wrenfield", False),
        (f"- **{T}** (2022), ACL'22, Quill, Mira, et al. [[pdf]]({URL})", "ACL 2022", "Quill", False),
        (f"[2] **{T}, IEEE JSTARS, 2024** | [Paper]({URL}) | [Github]({CODE})", "IEEE JSTARS 2024", "", True),
        (f"- 2023 - {T} [__`maps`__] __`ICCV`__ [[Paper]({URL})]\n\n**ICML**", "ICCV 2023", "", False),
        (f"- {BOTH}. 2022. [{T}]({URL}). In _NAACL_.", "NAACL 2022", "Quill Wrenfield", False),
        (f"- *{T}*, {BOTH}, ICLR 2021 [PDF]({URL})", "ICLR 2021", "Quill Wrenfield", False),
        (f"| Title | Venue | Year |\n|-|-|-|\n| [{T}]({URL}) | ICLR 2023 | 22.10 |", "ICLR 2023", "", False),
        (f"- Quill et al. (2023) {T}. [link]({URL})", "2023", "Quill", False),
        (f"| Date | Model | Paper |\n|-|-|-|\n| 2023-05 | Lantern | [{T}]({URL}) |", "2023", "", False),
        (f"Title | Pub. | Links\n--|--|--\n{T} | CVPR'23 | [pdf]({URL}), [code]({CODE})", "CVPR 2023", "", True),
        (f"| Title & Authors |\n|:-|\n| ![](s.svg)<br>[**{T}**]({URL})<br>{BOTH} |", "", "Quill Wrenfield", False),
        (f'<table><tr><th>Paper<th>Year<tr><td><a href="{URL}">{T}</a><td>2023</table>', "2023", "", False),
    ],
)  # fmt: skip
def test_an_entry_in_each_style(entry, listing, families, has_code):
    (record,) = papers(f"# Awesome Routing\n\n## Routers\n\n{entry}\n")
    assert (record.title, record.identifiers, record.tags) == (T, [("arxiv", "2305.90001")], ["Routers"])
    assert (*facts(record), record.abstract) == (listing, families, has_code, "")


@pytest.mark.parametrize(
    "title",
    [
        "Lantern: Routing, Fast and Slow",
        "Ferns vs. Forests (Revisited)",
        "Is the <mask> Token Needed?",
        "Overview of the FERN 2019 Shared Task",
        "Things Worth Looking at",
        "Gates, Memory, and Patience",
        'Why "Slow Thinking" Helps Small Models',
    ],
)
def test_a_title_stays_whole(title):
    content = f"- [{title}]({URL})\n- **{title}** [[paper]]({URL})\n- {title} [[paper]]({URL})"
    assert outline(content) == [title] * 3


LIST = f"""<div align="center"><h1>Awesome Routing</h1></div>

This list follows our [survey of sparse routing](https://arxiv.org/abs/2401.90009) and grows weekly.

## News
- [2024/01] Our [paper](https://arxiv.org/abs/2401.90009) is out.

## Contents
- [Routers of every kind](#routers)

## 📚 Papers
### 1. Routers
#### 2023
- [{T}]({URL}) - Spreads the tokens by their cost. [[slides]](https://a.example/talk.pdf)
- [Moss Grows on Frozen Layers](https://lab.example/moss)
<!-- - [Left Out on Purpose](https://arxiv.org/abs/2203.90003) -->

### Benchmarks
| Title | Year | Stars |
|---|---|---|
| [A Benchmark of Folded Maps](https://openreview.net/forum?id=AbC123xyz0) | 2024 | 12 |

| Name | Size | Paper |
|---|---|---|
| Tides | 2 GB | [Calibrating Tidal Forecasts](https://doi.org/10.5555/hs.2021.7) |

## Tools
- [fernkit]({CODE}) - A library of shallow ferns.

## Blogs
- [How We Route Our Tokens](https://a.example/routing)

## Contributing
```
- [Title of the Paper]({URL})
```
"""


def test_headings_are_tags_and_what_is_no_paper_gets_one_notice():
    *records, notice = read(LIST)
    assert [
        (record.title, record.tags, record.listings[0].year if record.listings else None) for record in records
    ] == [
        (T, ["Routers", "2023"], 2023),
        ("Moss Grows on Frozen Layers", ["Routers", "2023"], 2023),
        ("A Benchmark of Folded Maps", ["Benchmarks"], 2024),
        ("Calibrating Tidal Forecasts", ["Benchmarks"], None),
    ]
    assert (records[0].place, records[0].links, records[0].abstract) == ("line 14", [], "")
    assert isinstance(notice, Notice)
    assert notice.text.startswith("2 entries were passed over as no paper")
    assert omissions(LIST) == [
        "these columns were not used: Stars, Name, Size",
        "these parts were not used: slides links, descriptions",
    ]


def test_a_list_reads_the_same_from_windows_and_from_a_chat():
    short = LIST.partition("## Contributing")[0]
    assert papers(short.replace("\n", "\r\n").encode("utf-16")) == papers(f"```markdown\n{short}```\n") == papers(LIST)


def test_abstracts_with_links_in_them_stay_abstracts():
    abstract = f"{LANTERN['abstract']} It builds on [Moss]({URL}), and its *code* is at [GitHub]({CODE})."
    assert [(r.title, r.abstract) for r in papers(f"## {T}\n{abstract}\n\n- {abstract}")] == [
        (T, abstract),
        ("", abstract),
    ]


def test_an_abstract_under_a_linked_title_is_kept():
    (record,) = papers(f"## [{T}]({URL})\n\n{LANTERN['abstract']}")
    assert (record.title, record.abstract) == (T, LANTERN["abstract"])


def test_a_list_without_papers_is_refused():
    (refusal,) = read("# Tools\n\n- [A library of ferns](https://github.com/a/ferns)")
    assert "holds no papers" in refusal.cause
