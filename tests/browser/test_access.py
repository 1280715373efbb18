import pytest
from axe_playwright_python.sync_playwright import Axe

from catalog.models import Claim, ClaimLink, Column, Paper
from catalog.services import editing
from catalog.services.history import change_set
from tests.checked_tables import paper_with_tables
from tests.papers import MOSSGATE, import_records
from tests.people import begin_survey, titled, vote
from tests.survey import import_survey

pytestmark = [pytest.mark.django_db(transaction=True), pytest.mark.any_database]

PAGES = [
    *("/", "/papers/?q=rewards&topic=preference-optimization&not_year=2023", "/claims/", "/benchmarks/", "/searches/"),
    *("/benchmarks/chatarena/", "/methods/dpo/", "/topics/computer-vision/", "/overview/?since=2024"),
    *("/similar/?tag=shortlist", "/compare/?benchmark=chatarena&find=masks", "/papers/?q=zzz", "/papers/?year=soon"),
    *(
        "/table/?benchmark=chatarena",
        "/team/",
        "/people/",
        "/subscriptions/",
        "/add/",
        "/add/?title=On+Tides&author=Ada+Quill",
        "/quality/",
        "/annotations/",
        "/links/",
        "/grid/",
        "/activity/",
        "/names/topic/segmentation/",
    ),
    *("/check/?q=plover", "/new-survey/", "/surveys/rewards/", "/surveys/rewards/screen/", "/surveys/rewards/votes/"),
    *("/papers/?ask=rewards+or+masks", "/similar/text/", "/audit/"),
    *("/tokens/", "/export/papers.bib?year=soon"),
]


# Every rule once, and again those that colours or the width can change.
SCREENS = [
    ("light", 1280, None),
    ("dark", 1280, ["color-contrast", "link-in-text-block"]),
    ("light", 360, ["scrollable-region-focusable", "link-name", "button-name", "label", "empty-table-header"]),
]


def pages_of_a_pdf():
    paper = paper_with_tables()
    table = paper.tables.first().get_absolute_url()
    page = f"/pdfs/{paper.documents.get().sha256}/pages/1/?q=marshland"
    return [paper.get_absolute_url(), f"{table}?cell=3-2", page, "/benchmarks/squad/", "/papers/?fulltext=marshland"]


def test_pages_pass_axe_and_fit_the_screen(browse, curator, reviewer):
    import_survey()
    import_records(MOSSGATE)
    heron = titled("Heron")
    begin_survey(curator, [curator, reviewer], Paper.objects.all())
    vote(curator, heron, "include")
    vote(reviewer, heron, "exclude")
    with change_set("Furnished", curator) as changes:
        editing.save(changes, Column(name="Size"))
        editing.save(
            changes,
            ClaimLink(first=heron.claims.get(), second=Claim.objects.first(), relation="supports", reason="Alike"),
        )
    editor = f"/check/?at={heron.public_id}&edit=item&item=claim-{heron.claims.get().pk}"
    details = [changes.change_set, heron, Paper.objects.last(), Claim.objects.first()]
    addresses = [*PAGES, editor, *pages_of_a_pdf(), *(row.get_absolute_url() for row in details)]
    faults = []
    with browse(400) as page:
        page.add_init_script(Axe().axe_script)
        for address in addresses:
            page.goto(address)
            for scheme, width, rules in SCREENS:
                page.emulate_media(color_scheme=scheme)
                page.set_viewport_size({"width": width, "height": 800})
                options = {"resultTypes": ["violations"]} | ({"runOnly": rules} if rules else {})
                violations = page.evaluate("options => axe.run(options).then(found => found.violations)", options)
                faults += [(address, scheme, width, each["id"], each["nodes"][0]["html"][:100]) for each in violations]
                if page.evaluate("document.documentElement.scrollWidth") > width:
                    faults.append((address, width, "too wide"))
    assert not faults, "\n".join(map(str, faults))
