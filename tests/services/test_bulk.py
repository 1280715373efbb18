import pytest

from catalog.models import ImportedRecord, JournalEntry, Paper
from catalog.services import bulk
from catalog.services.history import change_set

pytestmark = pytest.mark.django_db


@pytest.mark.parametrize("count", [1, 32, 67])
def test_rows_are_stored_in_order_however_they_divide_into_statements(count):
    wanted = [(f"100%s? {number}", number % 2 == 0, [f"é {number}"]) for number in range(count)]
    papers = [bulk.new_row(Paper, title=title, has_more_authors=more, keywords=words) for title, more, words in wanted]
    with change_set("Added") as changes:
        changes.create_many(papers)
    assert list(Paper.objects.order_by("pk").values_list("title", "has_more_authors", "keywords")) == wanted
    assert JournalEntry.objects.filter(kind="paper", row_id__in=[paper.pk for paper in papers]).count() == count
    assert Paper.objects.create(title="The next").pk == papers[-1].pk + 1


def test_keys_are_looked_up_as_they_are_spelled():
    keys = ["007", "1e3", 'a"b\\c', "漢", "𠀀"]
    bulk.insert_values(ImportedRecord, ["digest"], [(key,) for key in (*keys, "7", "1000")])
    assert sorted(bulk.look_up(ImportedRecord, "digest", [*keys, "absent"])) == [(key, None) for key in keys]
