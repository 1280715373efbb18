"""What the people of the load test do. They are signed in, and use the pages as a browser would."""

import http.client
import random
import secrets
import time
from dataclasses import dataclass
from typing import Any, NamedTuple
from urllib.parse import urlencode, urlsplit

from django.apps import apps
from django.conf import settings
from django.db.models import Count, QuerySet
from django.test import Client

_SECONDS_OF_PATIENCE = 90


def _rows(name: str) -> QuerySet:
    return apps.get_model("catalog", name).objects.all()


class Answer(NamedTuple):
    kind: str
    is_write: bool
    milliseconds: float
    fault: str


@dataclass
class Subjects:
    papers: list[str]
    claims: list[str]  # each is decided once
    searches: list[str]
    topics: list[str]
    benchmarks: list[str]

    @classmethod
    def chosen(cls, rng: random.Random) -> "Subjects":
        """Searches are one or two words of real titles, so common words come up as often as they do there."""
        papers = rng.sample(list(_rows("paper").order_by("pk").values_list("public_id", "plain_title")), 2000)
        titles = [[word for word in title.split() if word.isalpha() and len(word) > 3] for _, title in papers]
        claims = _rows("claim").filter(status="suggested").order_by("pk").values_list("public_id", flat=True)
        benchmarks = _rows("benchmark").annotate(uses=Count("paper_links")).order_by("-uses")[:200]
        return cls(
            [public_id for public_id, _ in papers],
            rng.sample(list(claims), 5000),
            [" ".join(rng.sample(words, rng.randint(1, 2))) for words in titles if len(words) > 1],
            list(_rows("topic").values_list("slug", flat=True)),
            [benchmark.slug for benchmark in benchmarks],
        )


class Person:
    role = "reader"

    def __init__(self, name: str, servers: list[str], subjects: Subjects) -> None:
        from catalog.services import history  # these need Django to be set up
        from catalog.services.team import accounts

        self.servers, self.subjects, self.rng = servers, subjects, random.Random(name)
        self.answers: list[Answer] = []
        self.user, _ = apps.get_model("auth", "user").objects.get_or_create(username=name)
        with history.change_set("Joined for a load test") as changes:
            accounts.set_role(changes, self.user, self.role)
        client, self.token = Client(), secrets.token_hex(16)
        client.force_login(self.user)
        session = client.cookies[settings.SESSION_COOKIE_NAME]
        self.cookie = f"{session.key}={session.value}; {settings.CSRF_COOKIE_NAME}={self.token}"

    def act(self) -> None:
        raise NotImplementedError

    def ask(self, kind: str, path: str, form: dict[str, Any] | None = None) -> bool:
        """Whether it was answered as it should be. After a form, it fetches the page that the answer leads to."""
        headers = {"Cookie": self.cookie, "X-CSRFToken": self.token}
        headers["Content-Type"] = "application/x-www-form-urlencoded"
        server = http.client.HTTPConnection(
            urlsplit(self.rng.choice(self.servers)).netloc, timeout=_SECONDS_OF_PATIENCE
        )
        started, onward = time.perf_counter(), ""
        try:
            server.request("POST" if form else "GET", path, urlencode(form) if form else None, headers)
            reply = server.getresponse()
            reply.read()
            onward = reply.getheader("Location", "")
            is_right = reply.status == (302 if form else 200) and "sign-in" not in onward
            fault = "" if is_right else f"status {reply.status}"
        except (OSError, http.client.HTTPException) as error:
            fault = repr(error)
        finally:
            server.close()
        self.answers.append(Answer(kind, bool(form), 1000 * (time.perf_counter() - started), fault))
        if onward and not fault:
            self.ask("paper", urlsplit(onward).path)
        return not fault


class Reader(Person):
    def act(self) -> None:
        choose, subjects = self.rng.choice, self.subjects
        search = urlencode({"q": choose(subjects.searches)})
        weighted = [
            (30, "search", f"/papers/?{search}"),
            (15, "filtered list", f"/papers/?topic={choose(subjects.topics)}&year={self.rng.randint(2018, 2024)}"),
            (30, "paper", f"/papers/{choose(subjects.papers)}/"),
            (10, "search of claims", f"/claims/?{search}"),
            (10, "benchmark", f"/benchmarks/{choose(subjects.benchmarks)}/"),
            (5, "API", f"/api/v1/papers/?{search}"),
        ]
        ((_, kind, path),) = self.rng.choices(weighted, [weight for weight, _, _ in weighted])
        self.ask(kind, path)


class Editor(Person):
    role = "reviewer"

    def __init__(self, name: str, servers: list[str], subjects: Subjects) -> None:
        super().__init__(name, servers, subjects)
        self.acknowledged: list[QuerySet] = []  # each must find one row

    def act(self) -> None:
        paper, mark = self.rng.choice(self.subjects.papers), f"load{secrets.token_hex(6)}"
        kind = self.rng.choice(["tag", "annotate", "confirm"])
        if kind == "tag":
            path, form = f"/papers/{paper}/tags/", {"names": mark}
            rows = _rows("papertag").filter(paper__public_id=paper, tag__name=mark)
        elif kind == "annotate":
            path, form = f"/papers/{paper}/annotations/", {"body": mark, "kind": "note"}
            rows = _rows("annotation").filter(paper__public_id=paper, body=mark, author=self.user)
        else:
            claim = self.subjects.claims.pop()
            path, form = f"/claims/{claim}/status/", {"status": "confirmed"}
            rows = _rows("claim").filter(public_id=claim, status="confirmed", decided_by=self.user)
        if self.ask(kind, path, form):
            self.acknowledged.append(rows)
