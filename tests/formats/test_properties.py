"""Any papers come back from any format, and no damage to a file raises an exception or escapes the limits."""

import csv
import io
import json
from xml.sax.saxutils import escape

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from catalog.formats.record import Record
from tests.formats.reading import read

WORDS = st.text("abcXYZéßŁ漢09%&,;:'\"()#@=/<>", min_size=1, max_size=8).map(lambda word: f"w{word}x")
PHRASES = (
    st.lists(WORDS, min_size=1, max_size=6).map(" ".join).filter(lambda text: "''" not in text and "://" not in text)
)
NAMES = st.tuples(*[st.text("abcéø", min_size=2, max_size=6).map(str.capitalize)] * 2)
PAPERS = st.lists(
    st.tuples(PHRASES, PHRASES, st.lists(NAMES, min_size=1, max_size=4), st.integers(1950, 2030)),
    min_size=1,
    max_size=4,
)


def table(delimiter):
    def write(papers):
        text = io.StringIO()
        rows = [(t, a, "; ".join(f"{f}, {g}" for g, f in names), y) for t, a, names, y in papers]
        csv.writer(text, delimiter=delimiter).writerows([("Title", "Abstract", "Authors", "Year"), *rows])
        return text.getvalue()

    return write


def bibtex(papers):
    return "\n".join(
        f"@article{{key,\n title = {{{t}}},\n abstract = {{{a}}},\n"
        f" author = {{{' and '.join(map(' '.join, names))}}},\n year = {y}\n}}"
        for t, a, names, y in papers
    )


def ris(papers):
    return "\n".join(
        "\n".join(
            ["TY  - JOUR", f"TI  - {t}", f"AB  - {a}", *(f"AU  - {f}, {g}" for g, f in names), f"PY  - {y}", "ER  - "]
        )
        for t, a, names, y in papers
    )


def atom(papers):
    entries = "\n".join(
        f"<entry><title>{escape(t)}</title><summary>{escape(a)}</summary><published>{y}-01-01</published>"
        + "".join(f"<author><name>{g} {f}</name></author>" for g, f in names)
        + "</entry>"
        for t, a, names, y in papers
    )
    return f'<feed xmlns:arxiv="a">\n{entries}\n</feed>'


def anthology(papers):
    volumes = "\n".join(
        f'<volume id="1"><meta><year>{y}</year></meta><paper id="1"><title>{escape(t)}</title>'
        + f"<abstract>{escape(a)}</abstract>"
        + "".join(f"<author><first>{g}</first><last>{f}</last></author>" for g, f in names)
        + "</paper></volume>"
        for t, a, names, y in papers
    )
    return f'<collection id="2024.a">{volumes}</collection>'


def dialect(shape, indent=None):
    return lambda papers: json.dumps([shape(t, a, list(map(" ".join, n)), y) for t, a, n, y in papers], indent=indent)


def inverted(text):
    return {word: [at for at, each in enumerate(text.split()) if each == word] for word in text.split()}


DIALECTS = {
    "plain": dialect(lambda t, a, n, y: {"title": t, "abstract": a, "authors": n, "year": y}, 1),
    "csl": dialect(
        lambda t, a, n, y: {
            "title": t,
            "abstract": a,
            "author": [dict(zip(("given", "family"), name.split(), strict=True)) for name in n],
            "issued": {"date-parts": [[y]]},
        }
    ),
    "openreview": dialect(
        lambda t, a, n, y: {
            "invitation": f"A.cc/{y}/Conference/-/S",
            "content": {"title": t, "abstract": a, "authors": n},
        }
    ),
    "copilot": dialect(
        lambda t, a, n, y: {"title": t, "abstract": a, "author": ";".join(n * 2), "site": "", "status": "", "year": y}
    ),
    "programme": dialect(
        lambda t, a, n, y: {"name": t, "abstract": a, "authors": n, "virtualsite_url": f"/virtual/{y}/"}
    ),
    "snapshot": dialect(
        lambda t, a, n, y: {
            "title": t,
            "abstract": a,
            "authors_parsed": [name.split()[::-1] for name in n],
            "versions": [{"created": f"1 Apr {y}"}],
        }
    ),
    "semantic scholar": dialect(lambda t, a, n, y: {"paperId": "", "title": t, "abstract": a, "authors": n, "year": y}),
    "openalex": dialect(
        lambda t, a, n, y: {
            "title": t,
            "abstract_inverted_index": inverted(a),
            "authorships": [{"raw_author_name": name} for name in n],
            "publication_year": y,
        }
    ),
    "papers with code": dialect(
        lambda t, a, n, y: {"url_abs": "", "title": t, "abstract": a, "authors": n, "date": str(y)}
    ),
}
WRITERS = {"csv": table(","), "semicolons": table(";"), "tsv": table("\t"), "bibtex": bibtex, "ris": ris}
WRITERS |= {"atom": atom, "anthology": anthology, **DIALECTS}
EXAMPLE = [("Tiny Gates", "We open gates.", [("Ada", "Quill"), ("Bo", "Reed")], 2020)] * 3
ANY_JSON = st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats() | st.text(max_size=5),
    lambda inner: (
        st.lists(inner, max_size=2) | st.dictionaries(st.sampled_from(["value", "name", "title"]), inner, max_size=2)
    ),
    max_leaves=4,
)


@pytest.mark.parametrize("write", WRITERS.values(), ids=WRITERS)
@settings(max_examples=25)
@given(papers=PAPERS, encoding=st.sampled_from(["utf-8", "utf-8-sig", "utf-16"]))
def test_papers_come_back(write, papers, encoding):
    records = [item for item in read(write(papers).encode(encoding)) if isinstance(item, Record)]
    found = [
        (r.title, r.abstract, [(a.name.split()[0], a.family) for a in r.authors], r.listings[0].year) for r in records
    ]
    assert found == papers


def assert_is_storable(items):
    assert items
    for record in (item for item in items if isinstance(item, Record)):
        assert b"\0" not in " ".join([record.title, record.abstract, *(a.family for a in record.authors)]).encode()
        assert all(at.year is None or 1000 <= at.year <= 2200 for at in record.listings)


@pytest.mark.parametrize("write", WRITERS.values(), ids=WRITERS)
@settings(max_examples=60)
@given(
    edits=st.lists(
        st.tuples(st.floats(0, 1), st.integers(0, 30), st.text('{}[]",:<>/@#\\\n\0 a1', max_size=3)), max_size=4
    )
)
def test_damage_is_refused_or_read(write, edits):
    text = write(EXAMPLE)
    for where, length, inserted in edits:
        at = int(where * len(text))
        text = text[:at] + inserted + text[at + length :]
    assert_is_storable(read(text))


@pytest.mark.parametrize("write", DIALECTS.values(), ids=DIALECTS)
@settings(max_examples=60)
@given(data=st.data())
def test_a_field_of_any_type_costs_one_record_at_most(write, data):
    papers = json.loads(write(EXAMPLE))
    holder = papers[1]
    while isinstance(holder, dict | list) and holder:
        parent, key = (
            holder,
            data.draw(st.sampled_from(list(holder) if isinstance(holder, dict) else range(len(holder)))),
        )
        holder = holder[key] if data.draw(st.booleans()) else None
    parent[key] = data.draw(ANY_JSON)
    items = read(json.dumps(papers))
    assert_is_storable(items)
    assert [getattr(item, "title", "") for item in items].count("Tiny Gates") >= 2
