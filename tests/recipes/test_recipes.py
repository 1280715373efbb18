"""Adds fields and a facet to a copy of the source, as the recipes say, and runs with_additions.py there."""

import inspect
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from catalog.formats.bibliographic import APPEARANCE_FIELDS, PAPER_FIELDS
from catalog.formats.curation import ResultEntry
from catalog.formats.record import AppearanceEntry, Record
from catalog.index import facet_specs
from catalog.models import Appearance, Paper
from tests.conftest import REPOSITORY
from tests.processes import environment

FIELDS = {
    Appearance: [
        "shelf = models.CharField(max_length=20, blank=True)",
        "copies = models.IntegerField(null=True, blank=True)",
        "binders = models.JSONField(default=list, blank=True)",
    ],
    AppearanceEntry: [
        'shelf: Annotated[str, __import__("msgspec").Meta(max_length=20), Stored()] = ""',
        "copies: Annotated[int | None, Stored(prefer_new)] = None",
        "binders: Annotated[tuple[Author, ...], Stored()] = ()",
    ],
    Paper: ["dialect = models.TextField(blank=True)"],
    Record: ['dialect: Annotated[str, Stored()] = ""'],
    ResultEntry: ["colour: str | None = None"],
}
FACET = """
from catalog.models import Identifier
_DECLARED += [FacetSpec("known_to", "Known to", Choices(["doi", "arxiv", "pubmed"]), [Source(Identifier, "scheme")])]
"""


def in_copy(folder, thing):
    return folder / Path(inspect.getfile(thing)).relative_to(REPOSITORY)


@pytest.mark.any_database
def test_all_else_follows_from_a_declaration(tmp_path):
    for name in ("catalog", "project", "seeds", "tests"):
        shutil.copytree(REPOSITORY / name, tmp_path / name)
    shutil.copy(REPOSITORY / "pyproject.toml", tmp_path)
    ends = {part: len((source := inspect.getsourcelines(part))[0]) + source[1] - 1 for part in FIELDS}
    for part in sorted(FIELDS, key=ends.get, reverse=True):
        lines = in_copy(tmp_path, part).read_text().split("\n")
        lines[ends[part] : ends[part]] = [f"    {line}" for line in FIELDS[part]]
        in_copy(tmp_path, part).write_text("\n".join(lines))
    specs = in_copy(tmp_path, facet_specs)
    specs.write_text(specs.read_text().replace("\nFACETS = ", f"{FACET}FACETS = "))

    tests = ["tests/recipes/with_additions.py", "tests/release/test_stored.py::test_a_record_keeps_its_digest"]
    command = [sys.executable, "-m", "pytest", "-q", "--no-migrations", *tests]  # the tables are made from the models
    done = subprocess.run(command, cwd=tmp_path, env=environment(tmp_path / "data"), capture_output=True, text=True)
    assert done.returncode == 0, done.stdout + done.stderr


@pytest.mark.parametrize(("model", "fields"), [(Paper, PAPER_FIELDS), (Appearance, APPEARANCE_FIELDS)])
def test_a_declared_field_fits_its_model(model, fields):
    for field in fields:
        stored = model._meta.get_field(field.name)
        assert (stored.get_default(), stored.blank) == (field.for_model(field.empty), True), field.name
        assert stored.max_length == (field.max_length if field.is_text else None), field.name
