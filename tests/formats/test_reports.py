"""Files that were once read or cited wrongly, through import and BibTeX export, against expected.json."""

import json
import re

import pytest

from catalog.formats.source import Source
from catalog.services.importing import ImportOptions, import_sources
from tests.conftest import REPOSITORY
from tests.formats.test_samples import as_read
from tests.papers import command, exported

FOLDER = REPOSITORY.parent / "shared" / "reports"
EXPECTED = json.loads((FOLDER / "expected.json").read_text(encoding="utf-8")) if FOLDER.is_dir() else []

pytestmark = [pytest.mark.usefixtures("shared"), pytest.mark.any_database, pytest.mark.django_db]


def loosely(bibtex):
    return re.sub(r'[\s{}"]', "", bibtex).lower()


@pytest.mark.parametrize("report", EXPECTED, ids=lambda report: report["file"])
def test_it_is_read_and_cited_rightly(report):
    import_sources([Source.of_path(FOLDER / report["file"])], ImportOptions(extract=False))
    papers = list(map(as_read, exported()))
    assert len(papers) == report["papers"]
    for facts in report["all"]:
        assert facts in [{name: paper[name] for name in facts} for paper in papers]
    if expected := report.get("bibtex_contains"):
        bibtex = loosely(command("export_catalog", "--format", "bibtex"))
        assert [text for text in expected if loosely(text) not in bibtex] == []
