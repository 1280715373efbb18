import pytest

from catalog.models import Cell, Column, Identifier, Paper
from catalog.services.history import change_set
from catalog.services.papers.merging import merge_papers
from catalog.text.amounts import amount
from tests.pages import form_values, soup, texts
from tests.papers import exported, import_records
from tests.people import client_of, titled
from tests.survey import short

VALUES = {"DPO": ["6B", "offline", "yes", "Uses a Référence model"], "Heron": ["70B", "online", "no", ""]}


def cell(title, column):
    return f"{titled(title).public_id}-{Column.objects.get(slug=column).pk}"


def grid(client):
    return form_values(client.get("/grid/"), "[data-grid]") | {"paper": [p.public_id for p in Paper.objects.all()]}


@pytest.fixture
def filled(field, as_curator, as_reviewer):
    for name, kind in {"Size": "number", "Setting": "choice", "Labels": "yes/no", "Remark": "text"}.items():
        values = {"name": name, "kind": kind, "position": 0, "choices": "online\noffline" * (kind == "choice")}
        assert as_curator.post("/admin/catalog/column/add/", values).status_code == 302
    slugs = [column.slug for column in Column.objects.all()]
    typed = {cell(title, slug): v for title, row in VALUES.items() for slug, v in zip(slugs, row, strict=True)}
    assert texts(as_reviewer.post("/grid/cells/", grid(as_reviewer) | typed, follow=True), ".toasts") == [
        "Changed 7 cells."
    ]


@pytest.mark.parametrize(
    ("text", "value"),
    [
        ("7B", 7e9),
        ("1.1k", 1100),
        ("1,200", 1200),
        ("−3 %", -3),
        ("1e-3", 0.001),
        ("1,2", None),
        ("nan", None),
        ("9e999", None),
    ],
)
def test_numbers_as_people_type_them(text, value):
    assert amount(text) == value


def test_filtering(filled, client):
    for query, papers in {
        "column.size.min=7B": ["Heron"],
        "column.size.min=6000M&column.size.max=6b": ["DPO"],
        "column.setting=online&column.setting=offline": ["DPO", "Heron"],
        "column.labels=no": ["Heron"],
        "column.remark=reference": ["DPO"],
        "not_column.setting=online&until=2025": ["DPO", "Stork"],
        "filled=size&not_filled=remark": ["Heron"],
    }.items():
        assert short(texts(client.get(f"/papers/?{query}&sort=title"), ".row h2")) == papers, query
        assert sorted(short(each["title"] for each in exported("--filter", query))) == papers, query
    assert texts(client.get("/papers/?year=2025"), "[id='facet-column.setting'] .value") == ["online 1−"]
    assert texts(client.get("/papers/?column.size.min=large"), ".problem")[0].startswith(
        "Size, at least: “large” is not"
    )


def test_comparing_and_the_papers_page(filled, client):
    client.logout()
    assert texts(client.get("/compare/?filled=size&sort=title"), ".matrix tbody tr:first-child > *") == [
        "Size",
        "6B",
        "70B",
    ]
    assert texts(client.get(titled("Heron").get_absolute_url()), "#columns p") == [
        "Size 70B",
        "Setting online",
        "Labels no",
    ]


def test_an_export_reads_back_and_a_misfit_gets_a_column_of_its_own(filled):
    before = exported()
    assert before[1]["columns"][0] == {"name": "Size", "kind": "number", "value": "70B"}
    for model in (Paper, Column):
        model.objects.all().delete()
    import_records(*before, extract=False)
    assert exported() == before
    import_records(before[2] | {"columns": [{"name": "Size", "kind": "text", "value": "huge"}]}, extract=False)
    assert exported()[2]["columns"] == [{"name": "Size 2", "kind": "text", "value": "huge"}]


def test_two_people_in_one_grid(filled, as_reviewer, sana):
    first, second = grid(as_reviewer), grid(client_of(sana))
    as_reviewer.post("/grid/cells/", first | {cell("DPO", "size"): "7B", cell("Wren", "size"): "1B"})
    held = client_of(sana).post("/grid/cells/", second | {cell("DPO", "size"): "8B", cell("Swift", "remark"): "Kept"})
    assert texts(held, ".problem") == ["While you were editing, this became “7B”. Save again to replace it."]
    client_of(sana).post("/grid/cells/", form_values(held, "[data-grid]") | {"paper": second["paper"]})
    assert [titled(title).cells.first().value for title in ("DPO", "Wren", "Swift")] == ["8B", "1B", "Kept"]


def test_a_bad_value_saves_nothing_and_loses_nothing(filled, as_reviewer):
    typed = {cell("Wren", "size"): "large", cell("Wren", "remark"): "Long thoughts"}
    page = as_reviewer.post("/grid/cells/", grid(as_reviewer) | typed)
    assert (page.status_code, Cell.objects.count()) == (400, 7)
    assert form_values(page, "[data-grid]").items() >= typed.items()


def test_a_column_keeps_its_address_and_the_choices_in_use(filled, as_curator):
    address = f"/admin/catalog/column/{Column.objects.get(slug='setting').pk}/change/"
    values = form_values(as_curator.get(address))
    assert "Papers still have “offline”" in as_curator.post(address, values | {"choices": "online"}).text
    as_curator.post(address, values | {"name": "Regime"})
    assert texts(as_curator.get("/papers/?column.setting=online"), ".removable") == ["Regime online ×"]


def test_a_merge_keeps_the_value_that_gives_way_in_a_note(filled, curator):
    with change_set("Merged", curator) as changes:
        merge_papers(changes, titled("Heron"), titled("DPO"))
    assert [each.value for each in titled("Heron").cells.all()] == [*VALUES["Heron"][:3], VALUES["DPO"][3]]
    assert titled("Heron").annotations.filter(body__endswith="had another Size: 6B").exists()


def test_so_does_a_merge_by_an_import(filled):
    for title, scheme, value in (("DPO", "doi", "10.5555/twin"), ("Heron", "arxiv", "2403.99902")):
        Paper.objects.filter(pk=titled(title).pk).update(title_key="twin")
        Identifier.objects.create(paper=titled(title), scheme=scheme, value=value)
    import_records({"doi": "10.5555/twin", "arxiv": "2403.99902"}, extract=False)
    assert titled("DPO").annotations.get(body__endswith="had another Size: 70B").author.username == "ravi"


def test_what_was_typed_for_a_paper_follows_it_into_a_merge(filled, as_reviewer, curator):
    typed = grid(as_reviewer) | {cell("Wren", "size"): "3B"}
    with change_set("Merged", curator) as changes:
        merge_papers(changes, titled("Swift"), titled("Wren"))
    as_reviewer.post("/grid/cells/", typed)
    assert titled("Swift").cells.get().value == "3B"


def test_the_history_shows_a_no_like_any_other_value(filled, as_reviewer):
    assert "value no" in texts(as_reviewer.get(titled("Heron").get_absolute_url()), ".difference")


def test_a_new_column_leads_back_to_its_grid_which_has_the_abstracts(field, as_curator):
    form = soup(as_curator.get("/grid/?year=2026&q=masks+OR+wins")).find("a", string="Add a column")["href"]
    page = as_curator.post(form, form_values(as_curator.get(form)) | {"name": "Size"}, follow=True)
    assert page.redirect_chain == [("/grid/?year=2026&q=masks+OR+wins", 302)]
    first = page.context["cells"].rows[0][0]
    assert texts(page, ".grid details")[0] == f"Abstract{first.text.plain}"


def add_column(client, page, **values):
    address = soup(client.get(page)).find("a", string="Add a column")["href"]
    return client.post(address, {"kind": "text", **values}, follow=True)


@pytest.mark.parametrize("query", ["year=2026", "claims=year%3D2026"])
def test_a_reviewer_adds_a_column_to_a_table_and_is_led_to_its_cells(field, as_reviewer, query):
    before = texts(as_reviewer.get(f"/table/?{query}"), ".method-table thead th")
    table = add_column(as_reviewer, f"/table/?{query}", name="Model size", choices="left over")
    assert texts(table, ".method-table thead th") == [*before, "Model size"]
    cells = as_reviewer.get(soup(table).select_one(".toasts a")["href"]).context["cells"]
    assert {paper.year for paper, _ in cells.rows} == {2026}


@pytest.mark.parametrize(
    ("values", "problem"),
    [({"name": "size"}, "has or had this name"), ({"name": "Split", "kind": "choice"}, "List the choices")],
)
def test_a_refused_column_keeps_what_was_typed(filled, as_reviewer, values, problem):
    page = add_column(as_reviewer, "/grid/", **values)
    assert problem in texts(page, ".errorlist")[0]
    assert (form_values(page)["name"], Column.objects.count()) == (values["name"], 4)
