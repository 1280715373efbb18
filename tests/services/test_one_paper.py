import pytest

from catalog.formats.record import BadRecord, Record
from catalog.models import Paper
from catalog.services.history import change_set
from catalog.services.importing import IfDeleted
from catalog.services.importing.one_paper import Match, add_paper, match_of
from tests.papers import LANTERN
from tests.people import delete


def test_a_paper_is_added_once_and_stays_out_when_deleted(curator):
    def add(record, *options):
        with change_set("Added a paper", curator) as changes:
            return add_paper(changes, record, *options)

    record = Record(title=LANTERN["title"], abstract=LANTERN["abstract"], links=["https://arxiv.org/abs/2403.99901v2"])
    by_id = Record(identifiers=[("arxiv", "2403.99901")])
    assert match_of(record) == Match()
    paper = add(record).paper
    assert paper.claims.exists()
    assert match_of(record) == match_of(by_id) == Match(paper)
    assert (add(record).outcome, add(by_id).paper) == ("unchanged", paper)

    delete(curator, paper)
    assert match_of(by_id).deletion.title == add(record).kept_out.title == LANTERN["title"]
    assert not Paper.objects.exists()
    assert add(record, IfDeleted.BRING_BACK).paper.public_id == paper.public_id
    with pytest.raises(BadRecord):
        add(Record())
