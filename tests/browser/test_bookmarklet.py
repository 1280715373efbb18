from playwright.sync_api import expect

from catalog.models import Paper
from tests.papers import LANTERN
from tests.replay import replaying

TITLE = 'Tides & "Moss" <img src=x onerror=alert(1)> at 100%'


def test_the_bookmarklet_adds_a_paper_after_a_sign_in(browse):
    authors = "".join(f'<meta name="citation_author" content="Quill{n}, Zoë">' for n in range(900))
    html = (
        f"<meta charset=utf-8><meta name=citation_title content='{TITLE.replace('&', '&amp;')}'>{authors}"
        '<meta content="10.18653/v1/2024.acl-long.999" name="citation_doi"><meta name="citation_date" content="2024/8">'
        f'<div class="acl-abstract"><h5>Abstract</h5><span>{LANTERN["abstract"]}</span></div><a id="bookmark">Add</a>'
    )
    with replaying() as publisher, browse() as page:
        publisher.answer = 200, {"Content-Type": "text/html"}, html.encode()
        page.goto("/add/")
        bookmarklet = page.get_by_role("link", name="Add to Claimbook").get_attribute("href")

        reading = page.context.browser.new_context().new_page()
        reading.goto(f"{publisher.address}/paper")
        reading.eval_on_selector("#bookmark", "(link, code) => link.href = code", bookmarklet)
        with reading.context.expect_page() as opening:
            reading.click("#bookmark")
        opened = opening.value
        opened.get_by_label("Username").fill("cleo")
        opened.get_by_label("Password").fill("cleo's password")
        opened.get_by_role("button", name="Sign in").click()
        expect(opened.locator("main h2")).to_have_text(TITLE)
        expect(opened.get_by_role("alert")).to_contain_text("OpenAlex is switched off")
        opened.get_by_role("button", name="Add to the catalog").dblclick()
        opened.wait_for_url("**/papers/*/")
        expect(reading.locator("h5")).to_be_visible()
    paper = Paper.objects.get()
    assert (paper.abstract, paper.year, paper.has_more_authors) == (LANTERN["abstract"], 2024, True)
    assert paper.authors[0]["name"] == "Zoë Quill0"
