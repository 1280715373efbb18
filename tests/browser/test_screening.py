"""A double click whose second click lands on the next paper."""

from datetime import timedelta

import pytest
from playwright.sync_api import expect

from catalog.models import Paper
from tests.people import begin_survey
from tests.survey import import_survey

pytestmark = [pytest.mark.django_db(transaction=True), pytest.mark.any_database]


@pytest.mark.parametrize("with_scripts", [True, False])
def test_only_the_first_click_votes(browse, curator, monkeypatch, with_scripts):
    monkeypatch.setattr("catalog.web.team.double_clicks.SHORTEST_READING", timedelta(minutes=1))  # for a slow machine
    import_survey()
    begin_survey(curator, [curator], Paper.objects.all())
    with browse(java_script_enabled=with_scripts) as page:
        page.goto("/surveys/rewards/screen/")
        page.get_by_role("button", name="Include").click()
        expect(page.locator("#last-vote")).to_contain_text("include")
        # At another spot, or on a fast machine the page would drop the click before the server could judge it.
        page.get_by_role("button", name="Include").click(position={"x": 6, "y": 6})
        expect(page.locator(".toasts")).to_contain_text("only its first click counted")
    assert curator.votes.exclude(decision="").count() == 1
