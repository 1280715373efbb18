import subprocess
import sys

import pytest

from catalog.models import Annotation, ChangeSet
from tests.papers import command
from tests.people import give_token, titled
from tests.survey import import_survey

CHECKS = "not_a_server_error,status_code_conformance,content_type_conformance,response_schema_conformance"


def test_the_schema_is_valid_and_complete(tmp_path):
    command("spectacular", "--validate", "--fail-on-warn", "--file", tmp_path / "schema.yaml")
    assert "name: not_topic" in (tmp_path / "schema.yaml").read_text()


@pytest.mark.django_db(transaction=True)
def test_schemathesis_finds_no_fault(live_server, curator, tmp_path):
    """Half of its requests name rows that exist, or it would see little but 404."""
    import_survey()
    paper = titled("Heron")
    known = {
        "papers": paper.public_id,
        "claims": paper.claims.get().public_id,
        "annotations": Annotation.objects.get().pk,
        "benchmarks": "chatarena",
        "methods": "dpo",
    }
    (tmp_path / "schemathesis.toml").write_text(
        "".join(
            f'[dictionaries.{name}]\nvalues = ["{value}"]\n'
            f'[[operations]]\ninclude-path-regex = "^/api/v1/{name}/"\n'
            f'parameters = {{ "path.id" = {{ dictionary = "{name}", probability = 0.5 }}, '
            f'"path.slug" = {{ dictionary = "{name}", probability = 0.5 }}, '
            f'"body.paper" = {{ dictionary = "papers", probability = 0.5 }} }}\n'
            for name, value in known.items()
        )
    )
    options = ["--checks", CHECKS, "--phases", "fuzzing", "--max-examples", "15", "--seed", "1", "--no-shrink"]
    header = ["--header", f"Authorization: Bearer {give_token(curator)}"]
    program = [sys.executable, "-m", "schemathesis.cli", "run", f"{live_server.url}/api/v1/schema/"]
    done = subprocess.run([*program, *options, *header], cwd=tmp_path, capture_output=True, text=True)
    assert done.returncode == 0, done.stdout[-4000:] + done.stderr
    assert ChangeSet.objects.filter(entrance="api").exists()
