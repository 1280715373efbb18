import pytest

from catalog.index import text_parts, text_search, text_store
from catalog.index.facet_index import current_facet_index
from tests.survey import import_survey


@pytest.mark.django_db
@pytest.mark.any_database
@pytest.mark.parametrize("table", ["papers", "quotes"])
def test_an_index_that_is_asked_in_parts_gives_the_same_ids_and_scores(monkeypatch, table):
    import_survey()
    current_facet_index()

    def answers(store):
        ids = text_search.matching(store, table, "we OR the OR on")
        scored = (*text_search.scored(store, table, "we OR on"), *text_search.scored(store, table, "on", ids[1:]))
        return [each.tolist() for each in (ids, *scored)]

    whole = text_store.ask(answers)
    monkeypatch.setattr(text_parts, "PAPERS_A_PART", 1)
    monkeypatch.setattr(text_parts, "_MOST_PARTS", 3)
    assert len(whole[0]) > 3
    assert text_store.ask(answers) == whole
