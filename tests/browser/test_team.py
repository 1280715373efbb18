"""A lead and their students, each in a window of their own."""

import pytest
from playwright.sync_api import expect

from catalog.models import Annotation, Claim
from tests.papers import LANTERN, exported, import_records
from tests.people import member, titled
from tests.survey import import_survey

pytestmark = [pytest.mark.django_db(transaction=True), pytest.mark.any_database]

SELECT = """words => {
    const nodes = document.createTreeWalker(document.getElementById("abstract"), NodeFilter.SHOW_TEXT);
    let node;
    while (nodes.nextNode()) if (nodes.currentNode.data.includes(words)) node = nodes.currentNode;
    const start = node.data.lastIndexOf(words);
    getSelection().setBaseAndExtent(node, start, node, start + words.length);
}"""


def press(page, keys):
    """As fast as they can be typed."""
    page.wait_for_load_state()
    page.keyboard.type(keys)
    expect(page.locator("main")).not_to_have_attribute("aria-busy", "true")


def select_last(page, words):
    page.wait_for_load_state()
    page.evaluate(SELECT, words)
    expect(page.locator("#on-selection")).to_be_visible()


def click(page, name, role="button"):
    page.get_by_role(role, name=name).first.click()
    page.wait_for_load_state()


def test_from_invitations_to_the_included_papers(browse):
    import_survey()
    with browse() as lead:
        students = {name: lead.another() for name in ("ada", "bo")}
        for name, page in students.items():
            lead.goto("/people/")
            lead.get_by_label("For whom").fill(name)
            click(lead, "Make a link")
            page.goto(lead.locator("#link").input_value())
            page.get_by_label("Username").fill(name)
            for field in page.locator("[type=password]").all():
                field.fill("a long walk home")
            click(page, "Join")
            expect(page.get_by_role("heading", name="Your desk")).to_be_visible()

        lead.goto("/papers/?benchmark=chatarena")
        click(lead, "Screen", "link")
        for label, text in {"Name": "Duels", "Criteria": "Wins *duels*", "Keywords": "chat*"}.items():
            lead.get_by_label(label).fill(text)
        for name in students:
            lead.get_by_label(name, exact=True).check()
        click(lead, "Begin")

        for page, keys in zip(students.values(), ("1uiiii", "iiim"), strict=True):
            page.reload()
            click(page, "Screen 4 papers for Duels", "link")
            expect(page.get_by_text("Wins duels")).to_be_in_viewport()
            press(page, keys)
            expect(page.get_by_role("heading", name="Nothing left for you to screen")).to_be_visible()

        lead.reload()
        expect(lead.locator("#agreement tbody")).to_contain_text("75%")
        click(lead, "Settle 1 conflict", "link")
        assert sorted(lead.locator(".vote").all_inner_texts()) == ["ada include", "bo unsure"]
        click(lead, "Exclude: Off topic")
        lead.goto("/surveys/duels/")
        click(lead, "3 included", "link")
        expect(lead.get_by_role("heading", name="3 papers")).to_be_visible()


def test_checking_by_keyboard(browse, reviewer):
    import_records(LANTERN)
    with browse() as lead:
        page = lead.another("ravi")
        click(page, "Check claims", "link")
        expect(page.locator(".in-focus")).to_contain_text("We propose Lantern")
        press(page, "nuyse")
        expect(page.get_by_label("Benchmark", exact=True)).to_be_focused()
        page.keyboard.press("Escape")
        expect(page.locator("[data-editor]")).to_have_count(0)
        press(page, "ke")
        page.get_by_label("Setting").first.fill("7B")
        page.keyboard.press("Control+Enter")
        expect(page.get_by_role("status")).to_have_text("Saved and confirmed.")

        select_last(page, "long answers remain hard to judge")
        press(page, "f")
        select_last(page, "human preferences")
        press(page, "b")
        press(page, "rTable 2")
        page.get_by_label("Number", exact=True).fill("8.1")
        page.get_by_label("On benchmarks").fill("alpaca")
        expect(page.locator("#offered-names option")).to_have_count(1)  # the empty field was offered more
        expect(page.locator("#offered-names option")).to_have_attribute("value", "AlpacaEval 2.0")
        page.get_by_label("On benchmarks").fill("AlpacaEval 2.0")
        page.keyboard.press("Enter")
        expect(page.locator(".current")).to_contain_text("Table 2")
        press(page, "a")
        expect(page.get_by_role("heading", name="Nothing left to check here")).to_be_visible()
        lead.goto("/quality/")
        expect(lead.get_by_role("row", name="Findings")).to_contain_text("100%")
    (paper,) = exported()
    assert [(claim["quote"][:12], claim["status"]) for claim in paper["claims"]] == [
        (start, "confirmed") for start in ("long answers", "We propose L", "On AlpacaEva", "8.1 on Alpac")
    ]
    assert paper["claims"][2]["results"][0]["condition"] == "7B"
    assert [each["name"] for each in paper["benchmarks"]] == ["AlpacaEval 2.0", "human preferences"]


def test_a_discussion_a_private_note_and_a_link(browse, reviewer):
    import_survey()
    address = titled("Heron").get_absolute_url()
    with browse() as lead:
        page = lead.another("ravi")
        page.goto(address)
        select_last(page, "nnotator")
        click(page, "Annotate this")
        page.keyboard.type("How many?")
        page.get_by_label("Kind").select_option("question")
        click(page, "Save annotation")
        page.get_by_label("Annotation", exact=True).fill("For my thesis")
        page.get_by_label("Private").check()
        click(page, "Save annotation")
        expect(page.locator(".note")).to_have_count(3)

        lead.goto("/team/")
        click(lead, "How many?", "link")
        expect(lead.locator(".note")).to_have_count(2)
        lead.locator(".note:target").get_by_text("Reply", exact=True).click()
        lead.get_by_label("Your reply to ravi").fill("Three.")
        click(lead, "Send reply")
        page.reload()
        page.locator("article.note", has_text="Three.").get_by_role("button", name="Resolve").click()
        expect(page.get_by_text("Resolved by ravi", exact=True)).to_be_visible()

        click(page, "Link", "link")
        click(page, "Link to this", "link")
        page.get_by_label("contradict each other").check()
        page.get_by_label("Reason").fill("Another judge.")
        click(page, "Save the link")
        lead.goto("/links/?relation=contradicts")
        expect(lead.locator(".side-by-side .quote")).to_have_count(2)
    assert Annotation.objects.get(kind="question").surroundings["before"].endswith("weigh each ")


def test_two_people_fill_in_the_grid(browse, reviewer):
    import_survey()
    member("sana")
    with browse(worst_status=400) as lead:
        lead.goto("/grid/")
        click(lead, "Add a column", "link")
        lead.get_by_label("Name").fill("Model size")
        lead.get_by_label("Kind").select_option("number")
        lead.locator("[name=_save]").click()
        lead.get_by_role("link", name="Model size").first.wait_for()
        pages = {lead.another("ravi"): "7B\n70B", lead.another("sana"): "8B\n\n1B"}
        for page, typed in pages.items():
            page.goto("/grid/?sort=title")
            page.get_by_label("Model size of DPO").focus()
            page.keyboard.type(typed)
        for page in pages:
            click(page, "Save the grid")
        expect(page.locator(".problem")).to_contain_text("this became “7B”")
        click(page, "Save the grid")
        page.get_by_label("Model size, at least").fill("8B")
        page.keyboard.press("Enter")
        expect(page.locator(".grid tbody th")).to_contain_text(["DPO", "Heron"])
        expect(page.get_by_role("heading", name="2 papers")).to_be_visible()


def test_tagging_merging_and_undoing(browse, reviewer):
    import_survey()
    address, claims = titled("Swift").get_absolute_url(), Claim.objects.count()
    with browse() as lead:
        lead.locator("summary", has_text="Tag").click()
        lead.get_by_label("Name of the tag or topic").fill("batch")
        expect(lead.locator(".bulk label")).to_have_text(["These 6 papers"])
        lead.keyboard.press("Escape")
        expect(lead.locator(".bulk")).to_be_hidden()
        lead.keyboard.press("Enter")
        click(lead, "Apply")
        click(lead, "Undo", "link")
        click(lead, "Undo it")
        expect(lead.get_by_text("Its changes to 6 papers are taken back.")).to_be_visible()

        lead.goto("/benchmarks/kerbs/")
        click(lead, "Rename or merge", "link")
        lead.get_by_label("Merge it into").fill("ChatArena")
        click(lead, "Preview the merge")
        click(lead, "Confirm")
        page = lead.another("ravi")
        page.goto("/benchmarks/kerbs/")
        expect(page.get_by_role("heading", level=1)).to_have_text("ChatArena")
        click(lead, "Undo", "link")
        click(lead, "Undo it")

        page.goto(address)
        click(page, "Confirm")
        lead.goto("/activity/")
        click(lead, "Imported papers.jsonl", "link")
        click(lead, "Undo", "link")
        expect(lead.locator(".notice li")).to_have_text(["Swift: Preferred Masks"])
        click(lead, "Undo it")
        page.goto("/benchmarks/kerbs/")
        expect(page.locator(".row h2")).to_have_text(["Swift: Preferred Masks"])
        click(lead, "What the undo changed", "link")
        click(lead, "Undo", "link")
        click(lead, "Undo it")
        expect(lead.get_by_text("5 papers that it removed are back.")).to_be_visible()
    assert Claim.objects.count() == claims
