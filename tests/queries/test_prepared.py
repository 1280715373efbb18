import pytest
from django.contrib.auth.models import User
from django.contrib.sessions.models import Session
from django.utils import timezone

from catalog.index.ids import among
from catalog.models import Paper
from catalog.queries.prepared import among_texts, columns_of, exactly, instance, prepared
from catalog.services.signing_in import TeamBackend
from catalog.web.sessions import SessionStore

pytestmark = pytest.mark.django_db


def test_a_prepared_query_answers_as_the_orm_does_each_time():
    built = []

    @prepared
    def rows(ids, titles, year, is_provisional):
        built.append(is_provisional)
        papers = Paper.objects.filter(pk__in=ids, title__in=titles, year=year, title_is_provisional=is_provisional)
        return papers.order_by("pk").values_list(*columns_of(Paper))

    titles = ['100% "Moss", {really}', "Łódź\\"]
    ids = [Paper.objects.create(title=title, year=2024, keywords=["fern"]).pk for title in titles]
    stored = list(Paper.objects.order_by("pk").values_list(*columns_of(Paper)))
    assert rows(among(ids), among_texts(titles), exactly(2024), is_provisional=False) == stored
    assert rows(among(ids), among_texts(titles[1:]), exactly(2024), is_provisional=False) == stored[1:]
    assert rows(among(ids), among_texts([]), exactly(2024), is_provisional=False) == []
    assert rows(among(ids), among_texts(titles), exactly(2024), is_provisional=True) == []
    assert built == [False, True]
    assert instance(Paper, ("id",), ids[:1]).keywords == ["fern"]  # what was left out is read when it is asked for


def test_an_expired_session_and_a_closed_account_are_not_read():
    session, user = SessionStore(), User.objects.create(username="ada")
    session["kept"] = 1
    session.save()
    assert (SessionStore(session.session_key).get("kept"), TeamBackend().get_user(user.pk)) == (1, user)
    Session.objects.update(expire_date=timezone.now())
    User.objects.update(is_active=False)
    assert (SessionStore(session.session_key).get("kept"), TeamBackend().get_user(user.pk)) == (None, None)
