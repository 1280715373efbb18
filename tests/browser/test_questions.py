"""What a lab lead asks, in the clicks that it takes."""

import re

import pytest
from playwright.sync_api import expect

from tests.papers import exported
from tests.survey import import_survey, short

pytestmark = [pytest.mark.django_db(transaction=True), pytest.mark.any_database]


@pytest.fixture
def page(browse):
    import_survey()
    with browse() as page:
        yield page


def titles(page):
    page.wait_for_load_state()
    return short(page.locator(".row.paper h2").all_inner_texts())


def facet(page, name):
    return page.get_by_role("navigation", name=name, exact=True)


def choose(page, name, link):
    with page.expect_navigation():
        facet(page, name).get_by_role("link", name=link).first.click()


def search(page, query):
    page.locator("#q").fill(query)
    with page.expect_navigation():
        page.keyboard.press("Enter")


@pytest.mark.parametrize("has_scripts", [True, False])
def test_preference_optimization_with_a_number_not_vision_since_2025(browse, has_scripts):
    import_survey()
    with browse(java_script_enabled=has_scripts) as page:
        page.get_by_label("Find in Topic").fill("prefer")
        if not has_scripts:
            page.keyboard.press("Enter")
        choose(page, "Topic", "Preference optimization 5")
        choose(page, "Has numbers", "Yes 4")
        choose(page, "Topic", "Exclude Computer vision")
        page.get_by_label("Since").fill("2025")
        with page.expect_navigation():
            page.keyboard.press("Enter")
        assert titles(page) == ["Plover", "Heron"]
        expect(facet(page, "Has numbers").locator(".value")).to_have_text(["Yes 2", "No 1"])

        page.get_by_text("Save this search").click()
        page.get_by_label("Name of the search").fill("For section 3")
        page.get_by_role("button", name="Save").click()
        page.get_by_role("link", name="Searches").click()
        shared = page.get_by_role("link", name="For section 3").get_attribute("href")
        page.get_by_role("button", name="Sign out").click()
        page.get_by_role("link", name="Sign in").wait_for()
        page.goto(shared)
        assert titles(page) == ["Plover", "Heron"]
        with page.expect_navigation():
            page.get_by_role("link", name="Topic, not Computer vision").click()
        assert titles(page) == ["Plover", "Swift", "Heron"]


def test_searching(page):
    search(page, '"paragraph rewards"')
    assert titles(page) == ["Heron", "Plover"]
    expect(page.locator(".snippet mark")).to_have_text(["paragraph rewards"] * 2)
    search(page, 'GPT-4o OR C++ OR author:muller -annotators "')
    assert sorted(titles(page)) == ["Stork", "Wren"]


def test_a_plain_question_and_a_pasted_abstract(page):
    search(page, "learning from annotators who err?")
    assert titles(page)[0] == "Plover"
    expect(page.locator("#q")).to_have_value("learning from annotators who err?")
    with page.expect_navigation():
        page.get_by_role("link", name="Show exact matches only").click()
    expect(page.get_by_role("heading", name="Nothing matches")).to_be_visible()

    search(page, "Phones train a network that draws masks of street scenes. " * 6)
    assert page.url.endswith("/similar/text/")
    assert titles(page)[0] == "Stork"
    expect(page.locator(".headline").first).to_have_text("Its test error on Kerbs is 9%.")
    page.get_by_label("An abstract").fill("Not published yet")
    assert "published" not in page.evaluate("JSON.stringify(sessionStorage)")


def test_who_reports_on_a_benchmark(page):
    page.get_by_role("link", name="Benchmarks").click()
    page.locator(".ranking").get_by_role("link", name="ChatArena").click()
    expect(page.get_by_role("heading", name="4 papers use it, 3 give a number, 1 checked")).to_be_visible()
    levels, changes = page.locator(".evidence").all()
    expect(levels.locator("td.value b")).to_have_text(["87%", "74%", "61%"])
    expect(levels.locator("tbody tr").first.locator("td")).to_contain_text(
        ["1", "up to 87% win rate 7B", "Heron", "DPO", "wins up to 87% on ChatArena", "Yes"]
    )
    expect(changes).to_contain_text("Not ranked")
    expect(changes).to_contain_text("No other paper gives a change")
    expect(levels.locator("circle")).to_have_count(3)
    levels.locator("circle.checked").click()
    expect(page.locator(".quote")).to_contain_text("Heron wins up to 87%")


def test_who_says_they_beat_dpo(page):
    search(page, "dpo")
    page.locator(".go-to").get_by_role("link", name="DPO method").click()
    expect(page.locator("#introduced")).to_contain_text("Introduced by DPO: Learning from Pairs 2023 Suggested")
    expect(page.locator(".quote")).to_contain_text(["as cheap as DPO", "more than DPO"])
    expect(page.get_by_role("heading", name="2 claims compare with it")).to_be_visible()
    expect(page.locator("#namesakes a")).to_have_text(["iterative DPO"])
    page.get_by_role("link", name="Beat it 1").click()
    expect(page.locator(".quote")).to_have_text(["With 7B, Heron wins up to 87% on ChatArena, more than DPO."])

    page.goto("/claims/")
    choose(page, "Metric", "win rate 4")
    choose(page, "Number is a", "Level 3")
    page.get_by_label("At least").fill("70")
    page.keyboard.press("Enter")
    expect(page.locator(".numbers .figure")).to_have_text(["74%", "up to 87%"])


def test_four_side_by_side_by_keyboard(page):
    page.keyboard.type("jxjjx")
    page.keyboard.press("/")
    page.keyboard.type("jxk OR heron")
    expect(page.locator(".row.paper :checked")).to_have_count(2)
    with page.expect_navigation():
        page.keyboard.press("Enter")
    page.keyboard.type("jx")
    with page.expect_navigation():
        page.keyboard.press("c")
    page.get_by_label("Find a paper to add").fill("phones")
    page.keyboard.press("Enter")
    page.get_by_role("link", name="Add Stork").click()
    expect(page.locator(".matrix .title")).to_contain_text(["Plover", "Wren", "Heron", "Stork"])

    def cells(heading):
        return page.locator("tr", has=page.get_by_role("rowheader", name=heading, exact=True)).locator("td")

    expect(cells("Introduces")).to_have_text(["Plover", "Wren", "Heron", "Stork"])
    expect(cells("ChatArena")).to_contain_text(["74% win rates", "no number found", "up to 87%", ""])
    expect(cells("Tags")).to_have_text(["", "", "shortlist", ""])
    expect(cells("Our notes").nth(2)).to_contain_text("Which judge?")
    page.wait_for_load_state()
    page.keyboard.press("?")
    expect(page.get_by_role("dialog", name="Keys")).to_be_visible()


def test_what_else_is_like_this(page):
    choose(page, "Tag", "shortlist 1")
    with page.expect_navigation():
        page.get_by_role("link", name="Similar").click()
    assert titles(page)[0] == "Plover"
    for reason in ("paragraph rewards", "topic Preference optimization", "benchmark ChatArena"):
        expect(page.locator(".likeness").first).to_contain_text(reason)

    page.goto("/papers/?q=swift")
    page.get_by_role("link", name="Swift: Preferred Masks").click()
    expect(page.locator("#similar a").first).to_contain_text("Stork")


def test_what_does_this_field_look_like(page):
    page.goto("/")
    preferences = page.locator("#by-year tr", has_text="Preference optimization")
    expect(preferences.locator("td")).to_have_text(["1", "0", "1", "3"])
    expect(page.locator("#benchmarks tr")).to_have_text(["ChatArena 4", "Kerbs 2"])
    expect(page.locator("#baselines tr").first).to_have_text("DPO 2")
    vision = page.locator("#by-benchmark tr", has_text="Segmentation").locator("td")
    expect(vision).to_have_text(["0", "2"])
    with page.expect_navigation():
        vision.get_by_role("link").click()
    assert titles(page) == ["Swift", "Stork"]
    page.get_by_role("link", name="Overview").click()
    expect(page.locator("#benchmarks tr")).to_have_text(["Kerbs 2"])


def test_from_a_list_to_a_file_and_from_a_token_to_the_api(browse):
    import_survey()
    with browse() as page:
        page.goto("/benchmarks/chatarena/?since=2025")
        page.get_by_text("Export", exact=True).click()
        with page.expect_download() as started:
            page.get_by_role("group", name="Evidence").get_by_role("link", name="LaTeX").click()
        table = started.value.path().read_text()
        assert started.value.suggested_filename == "evidence.tex"
        assert ("muller2025heron" in table, "dpo2023" in table) == (True, False)

        page.goto("/team/")
        page.get_by_role("link", name="API tokens").click()
        page.get_by_label("What it is for").fill("Notebook")
        page.keyboard.press("Enter")
        expect(page.get_by_label("Your new token")).to_have_value(re.compile("claimbook_"))
        page.get_by_role("link", name="Browse the API").click()
        page.get_by_text("Tag a paper").click()
        page.get_by_role("button", name="Try it out").click()
        page.get_by_placeholder("id").fill("muller2025heron")
        page.locator("textarea").fill('{"name": "tried"}')
        page.get_by_role("button", name="Execute").click()
        expect(page.locator(".live-responses-table")).to_contain_text('"tried"')
    assert exported("--filter", "tag=tried")[0]["title"].startswith("Heron")
