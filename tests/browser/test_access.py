import pytest
from axe_playwright_python.sync_playwright import Axe

from catalog.models import Claim, ClaimLink, Column, Paper
from catalog.services import editing
from catalog.services.history import change_set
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
        "/quality/",
        "/annotations/",
        "/links/",
        "/grid/",
        "/activity/",
        "/names/topic/segmentation/",
    ),
    *("/check/?q=plover", "/new-survey/", "/surveys/rewards/", "/surveys/rewards/screen/", "/surveys/rewards/votes/"),
    *("/papers/?ask=rewards+or+masks", "/similar/text/"),
    *("/tokens/", "/export/papers.bib?year=soon"),
]


@pytest.mark.parametrize(("scheme", "width"), [("light", 1280), ("dark", 1280), ("light", 360)])
def test_pages_pass_axe_and_fit_the_screen(browse, curator, reviewer, scheme, width):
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
    addresses = [*PAGES, editor, *(row.get_absolute_url() for row in details)]
    faults = []
    with browse(400, color_scheme=scheme, viewport={"width": width, "height": 800}) as page:
        for address in addresses:
            page.goto(address)
            violations = Axe().run(page).response["violations"]
            faults += [(address, rule["id"], rule["nodes"][0]["html"][:100]) for rule in violations]
            if page.evaluate("document.documentElement.scrollWidth") > width:
                faults.append((address, "too wide"))
    assert not faults, "\n".join(map(str, faults))
