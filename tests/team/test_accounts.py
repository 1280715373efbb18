from datetime import timedelta

import pytest
from django.contrib.auth.models import User
from django.core.management import CommandError
from django.db.models import F
from django.test import Client

from catalog.models import Change, ChangeSet, Invitation, SignInAttempt, role_of
from tests.pages import soup, texts
from tests.papers import command
from tests.people import client_of, member

PASSWORD = {"password1": "a long walk home", "password2": "a long walk home"}


def link_from(client, address="/people/", **data):
    return soup(client.post(address, data or {"label": "Noor", "role": "curator"})).select_one("#link")["value"]


def test_a_link_makes_one_account_of_its_role(as_curator):
    link, guest = link_from(as_curator), Client()
    assert texts(guest.post(link, PASSWORD | {"username": "Cleo"}), ".errorlist")
    assert guest.post(link, PASSWORD | {"username": "noor"}).url == "/team/"
    assert (role_of(User.objects.get(username="noor")), guest.get("/admin/").status_code) == ("curator", 200)
    assert Client().post(link, PASSWORD | {"username": "second"}).status_code == 404
    assert (ChangeSet.objects.first().actor_name, User.objects.count()) == ("noor", 2)
    assert link.split("/")[-2] not in repr([*Invitation.objects.values(), *Change.objects.values()])


def test_a_link_says_when_only_this_machine_can_open_it(as_curator, settings):
    settings.ALLOWED_HOSTS = hosts = ["127.0.0.1", "[::1]", "lab.example"]
    pages = [as_curator.post("/people/", {"label": "Noor", "role": "reader"}, HTTP_HOST=f"{h}:8000") for h in hosts]
    assert [len(texts(page, "#only-here")) for page in pages] == [1, 1, 0]


@pytest.mark.parametrize("fate", ["expired", "withdrawn", "its maker demoted"])
def test_a_link_that_no_longer_works(as_curator, fate):
    maker = member("olga", "administrator")
    link = link_from(client_of(maker))
    if fate == "expired":
        Invitation.objects.update(expires_at=F("expires_at") - timedelta(days=7))
    else:
        address = f"/invitations/{Invitation.objects.get().pk}/" if fate == "withdrawn" else f"/people/{maker.pk}/"
        as_curator.post(address, {"role": "reader"})
    assert Client().post(link, PASSWORD | {"username": "noor"}).status_code == 404


def test_a_link_gives_a_new_password_and_keeps_the_role(as_curator, reviewer):
    link = link_from(as_curator, f"/people/{reviewer.pk}/", link="")
    Client().post(link, {f"new_{name}": value for name, value in PASSWORD.items()})
    assert Client().login(username="ravi", password=PASSWORD["password1"])
    assert role_of(User.objects.get(username="ravi")) == "reviewer"


@pytest.mark.parametrize("data", [{"role": "curator"}, {"remove": ""}])
def test_the_last_administrator_stays(as_curator, curator, data):
    page = as_curator.post(f"/people/{curator.pk}/", data, follow=True)
    assert texts(page, ".toasts p") == ["cleo is the only administrator. Make someone else one first."]


def test_an_account_that_cannot_sign_in_is_let_back_in_as_a_reader(as_curator):
    author = User.objects.create_user("noor", is_active=False)
    guest, link = Client(), link_from(as_curator, f"/people/{author.pk}/", link="")
    guest.post(link, {f"new_{name}": value for name, value in PASSWORD.items()})
    assert "noor, reader" in guest.get("/team/").text


def test_a_change_of_role_is_recorded_and_no_curator_can_undo_it(as_curator, reviewer):
    as_curator.post(f"/people/{reviewer.pk}/", {"role": "curator"})
    address = ChangeSet.objects.first().get_absolute_url()
    assert texts(as_curator.get(address), ".difference") == ["role reviewer curator"]
    assert client_of(reviewer).post(f"{address}undo/").status_code == 403


@pytest.mark.parametrize(("opened", "status"), [(None, 302), (True, 200)])
def test_serving_beyond_loopback_closes_the_catalog_even_to_this_machine(
    db, client, settings, monkeypatch, opened, status
):
    def refuse(*args, **options):
        raise OSError("no listening in a test")

    settings.PUBLIC_READING, settings.ALLOWED_HOSTS = opened, ["testserver"]
    monkeypatch.setattr("socket.create_server", refuse)
    with pytest.raises(CommandError):
        command("serve", "--host", "0.0.0.0")
    assert client.get("/papers/").status_code == status


class TestSigningIn:
    @staticmethod
    def attempt(password="wrong", name="cleo", address="192.0.2.1", page="/sign-in/"):
        return Client().post(page, {"username": name, "password": password}, REMOTE_ADDR=address)

    @pytest.mark.parametrize("page", ["/sign-in/", "/admin/login/"])
    def test_five_failures_bar_even_the_right_password_for_a_while(self, curator, page):
        assert not any("Too many" in self.attempt(page=page).text for _ in range(5))
        assert "Too many failed attempts. Try again in 15 minutes." in self.attempt("cleo's password", page=page).text
        assert self.attempt(name="CLEO").status_code == 429
        assert self.attempt("cleo's password", address="192.0.2.2").status_code == 302
        SignInAttempt.objects.update(made_at=F("made_at") - timedelta(minutes=15))
        assert self.attempt("cleo's password").status_code == 302

    def test_one_name_from_many_addresses_and_many_names_from_one(self, curator):
        statuses = [self.attempt(address=f"192.0.2.{number}").status_code for number in range(31)]
        assert statuses == [200] * 30 + [429]
        statuses = [self.attempt(name=f"n{number}", address="192.0.2.99").status_code for number in range(51)]
        assert statuses == [200] * 50 + [429]

    def test_signing_in_forgives_ones_slips(self, curator):
        for _ in range(2):
            assert [self.attempt(word).status_code for word in (*"abcd", "cleo's password")] == [200] * 4 + [302]
