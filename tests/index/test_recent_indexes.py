import math

import pytest

from catalog.index import upkeep
from catalog.models import Paper
from tests.pages import texts
from tests.papers import LANTERN, import_records


@pytest.mark.any_database
def test_in_a_server_similar_papers_may_lag_but_not_a_new_papers_nor_a_list(client, lantern, monkeypatch):
    def shows(paper, title):
        return title in client.get(paper.get_absolute_url()).text

    assert not shows(lantern, "Second Lamp")
    monkeypatch.setattr(upkeep, "_recent_until", math.inf)
    half = LANTERN["abstract"][: len(LANTERN["abstract"]) // 2]
    import_records({"title": "Second Lamp", "abstract": " ".join(reversed(half.split()))})
    assert not shows(lantern, "Second Lamp")
    assert shows(Paper.objects.get(title="Second Lamp"), LANTERN["title"])
    assert shows(lantern, "Second Lamp")
    import_records({"title": "Third Lamp"})
    assert "Third Lamp" in texts(client.get("/papers/?q=lamp"), ".row h2")
