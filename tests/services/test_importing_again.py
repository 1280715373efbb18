import csv
import io

import pytest
from django.core.management import call_command

from catalog.models import Annotation, Claim, Paper, Status, Tag
from catalog.services import editing
from catalog.services.claims.decisions import decide
from catalog.services.extracting import extract_papers
from catalog.services.history import Changes, change_set
from catalog.services.taxonomy import tagging
from tests.pages import soup
from tests.papers import LANTERN, MOSSGATE, command, exported, import_records

pytestmark = [pytest.mark.django_db, pytest.mark.any_database]


def test_a_conference_arrives_after_its_abstracts_were_curated(shared, reviewer):
    command("import_seeds", shared / "seeds")
    papers = list(Paper.objects.order_by("pk"))
    with change_set("Curated", reviewer) as changes:
        decide(changes, [paper.claims.first() for paper in papers[:20]], Status.CONFIRMED)
        decide(changes, [paper.claims.last() for paper in papers[20:]], Status.REJECTED)
        decide(changes, [paper.topic_links.first() for paper in papers], Status.REJECTED)
        tagging.add_tag(changes, [paper.pk for paper in papers], tagging.name_called(changes, Tag, "ours"))
        editing.save(changes, Annotation(paper=papers[1], claim=papers[1].claims.first(), body="Checked."))
        papers[0].title = "Our own title"
        editing.save(changes, papers[0])

    def curation():
        return [
            (
                p["id"],
                p["tags"],
                p["annotations"],
                p["rejected"],
                [c for c in p["claims"] if c["status"] == "confirmed"],
            )
            for p in exported("--filter", "tag=ours")
        ]

    before = curation()
    printed = command("import_seeds", shared / "corpus" / "iclr2026.csv.gz", "--no-extract")
    extract_papers(Changes("Extracted"), [paper.pk for paper in papers])
    assert (printed, Paper.objects.count()) == ("2898 created, 38 updated, 0 unchanged, 0 refused\n", 2936)
    assert curation() == before
    with (shared / "corpus" / "seed-identities.tsv").open() as file:
        known = list(csv.DictReader(file, delimiter="\t", quoting=csv.QUOTE_NONE))
    assert [(p["identifiers"]["openreview"], p["title"]) for p in exported("--filter", "tag=ours")] == [
        (row["openreview"], row["title"] if number else "Our own title") for number, row in enumerate(known)
    ]


class TestAChangedAbstract:
    @pytest.fixture(autouse=True)
    def confirmed(self, lantern, reviewer):
        with change_set("Confirmed", reviewer) as changes:
            decide(changes, list(lantern.claims.all()), Status.CONFIRMED)

    @pytest.mark.parametrize(
        ("old", "new", "statuses"),
        [
            ("Large language", "A new first sentence. Large language", ["confirmed", "confirmed"]),
            ("4.5", "4.7", ["confirmed", "suggested"]),
            ("by \\textbf{4.5", "by \\textbf{-4.5", ["confirmed", "suggested"]),
            ("\\textbf{4.5\\%}", "**4.5%**", ["confirmed", "confirmed"]),
        ],
    )
    def test_only_a_changed_sentence_goes_back_to_review(self, lantern, old, new, statuses):
        ids = [claim.public_id for claim in lantern.claims.all()]
        import_records(LANTERN | {"abstract": LANTERN["abstract"].replace(old, new)})
        lantern.refresh_from_db()
        claims = list(lantern.claims.filter(public_id__in=ids))
        assert [claim.status for claim in claims] == statuses
        assert [lantern.text.plain[claim.start : claim.end] for claim in claims] == [claim.quote for claim in claims]

    def test_a_sentence_that_is_gone_goes_back_to_review_with_its_old_text(self, finding):
        import_records(
            LANTERN | {"abstract": LANTERN["abstract"].partition("On Alpaca")[0] + MOSSGATE["abstract"][:100]}
        )
        claim = Claim.objects.get(pk=finding.pk)
        assert (claim.status, claim.is_from_earlier_text, claim.quote) == ("suggested", True, finding.quote)

    def test_the_difference_can_be_seen(self, lantern, client):
        import_records(LANTERN | {"abstract": LANTERN["abstract"].replace("4.5", "4.7")})
        link = soup(client.get(lantern.get_absolute_url())).find("a", string="2 versions of the abstract")
        current, earlier = soup(client.get(link["href"])).select(".version .text")
        assert (current.find("del").text, current.find("ins").text) == ("4.5% ", "4.7% ")
        assert "by 4.5% over" in earlier.text
        assert Claim.objects.get(kind="finding").results.get().value == 4.7

    def test_an_abstract_that_a_person_edited_wins(self, lantern):
        ours = LANTERN["abstract"].replace("hard", "difficult")
        with change_set("Edited") as changes:
            editing.set_abstract(changes, lantern, ours)
        import_records(LANTERN | {"abstract": LANTERN["abstract"].replace("4.5", "4.7")})
        assert exported()[0]["abstract"] == ours


def test_a_dry_run_prints_the_plan_that_a_real_run_applies(lantern, tmp_path):
    path = tmp_path / "papers.csv"
    path.write_text(f"title,url,year\nA Better Title,{LANTERN['url']},\nMoss,,2020\nMoss,,2021\n")
    before = exported()
    *plan, total = command("import_seeds", path, "--dry-run").splitlines()
    assert exported() == before
    assert plan == [
        f"updated\t{path}, line 2: A Better Title (Changed the title)",
        f"created\t{path}, line 3: Moss",
        f"created\t{path}, line 4: Moss (may be “Moss”: the same title, with no authors or abstract to confirm it)",
    ]
    output = io.StringIO()
    call_command("import_seeds", path, verbosity=2, stdout=output, stderr=io.StringIO())
    assert output.getvalue().splitlines() == [*plan, total.removeprefix("Dry run, nothing was changed: ")]
