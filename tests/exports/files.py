"""Invented papers that are awkward to write, and short ways to export."""

import csv
import io

from django.core.management import call_command

from tests.survey import claim, paper, result

AWKWARD = [
    paper(
        r"50% Less R&D: snake_case, #1 and $O(\sqrt{n} \log n)$ in $\mathbb{R}^d$",
        2026,
        r"We cut **half** of the cost, at \$5 a run & with $\alpha < 1$.",
        claim("It wins 80% of duels on Chat_Arena & co, for $5 × 2 at α ≤ 1.", result(80, "win_rate", ["Chat_Arena"])),
        authors=[
            {"name": "Zoë K. Müller", "family": "Müller"},
            {"name": "Bo van der Reed Jr.", "family": "van der Reed"},
            {"name": "Lê Nguyễn Trường", "family": "Nguyễn Trường"},
            {"name": "Salt and Pepper Labs", "family": "Salt and Pepper Labs"},
        ],
        decision="oral",
        identifiers={"doi": "10.5555/a_b", "arxiv": "2403.99900", "openreview": "Hyanrrqlg"},
        links=["https://papers.example/a_b?c=1%202;d"],
        code_links=["https://code.example/less"],
        keywords=["cost, in dollars", "$k$-means"],
    ),
    paper(
        r"Naïve Łódź Über Straße: {0, 1} ~ 江 🙂 x^2 | <b>",
        2025,
        "Two lines.\n\nER  - and @article{x, stay here.",
        claim("[It] gets 70% on Chat_Arena \\ or ^^5c.", result(70, "win_rate", ["Chat_Arena"]), status="confirmed"),
        authors=[{"name": "Ştefan Dvořák", "family": "Dvořák"}, {"name": "Plato", "family": "Plato"}],
        venue="Journal of Gates & Keys",
    ),
    paper(r"Broken $x^a^b$ and $\unknown{y}$ and $\input{secret}$ and a lone { brace", 2024, decision="rejected"),
    paper("=SUM(A1:A9) Is No Formula", None, "+1 for text, -1 for @formulas.", venue=None, tags=["-todo"]),
    paper("", 2023, "Nobody knows who wrote this abstract about Lichen, or what it was called.", venue="arXiv"),
]


def export(*arguments):
    """As text, with its line ends."""
    output = io.StringIO(newline="")
    call_command("export_catalog", *arguments, stdout=output)
    return output.getvalue()


def download(client, address):
    response = client.get(address)
    assert response.status_code == 200
    return b"".join(response.streaming_content)


def rows_of(content):
    text = content.decode() if isinstance(content, bytes) else content
    return list(csv.DictReader(io.StringIO(text.removeprefix("\ufeff"), newline="")))
