import os
import shutil
from pathlib import Path

import pytest
from django.contrib.auth.models import User
from django.db import connection
from hypothesis import settings

from catalog.garbage_collection import freeze_loaded_objects, tune_for_bulk_work
from catalog.models import Paper
from tests.papers import LANTERN, MOSSGATE, import_records
from tests.people import client_of, member

settings.register_profile("seeded", derandomize=True, deadline=None, database=None, max_examples=150)
settings.load_profile("seeded")

REPOSITORY = Path(__file__).resolve().parent.parent


def pytest_configure(config):
    tune_for_bulk_work()
    # Here and not in pyproject.toml, so that a release's own tests can be run in this checkout and only be warned.
    for rule in (
        "error::DeprecationWarning",
        "error::PendingDeprecationWarning",
        "default:Renamed in Claimbook:DeprecationWarning",
        r"error:Renamed in Claimbook:DeprecationWarning:(catalog|project)\.",
    ):
        config.addinivalue_line("filterwarnings", rule)


def pytest_addoption(parser):
    parser.addoption("--only-database", action="store_true", help="leave out the tests that no database could change")


def pytest_collection_modifyitems(config, items):
    if config.getoption("--only-database"):
        using = [item for item in items if "db" in item.fixturenames or item.get_closest_marker("django_db")]
        items[:] = [item for item in using if not item.get_closest_marker("any_database")]


def pytest_collection_finish():
    freeze_loaded_objects()


def skip_for_want_of(what):
    """CI provides everything, so there a missing part is a failure."""
    if os.environ.get("CLAIMBOOK_TEST_REQUIRE_ALL"):
        pytest.fail(f"needs {what}")
    pytest.skip(f"needs {what}")


def installed(name):
    return shutil.which(name) or skip_for_want_of(name)


@pytest.fixture(scope="session")
def shared():
    """The folder of real abstracts and sample files, which are other people's text and so not in the repository."""
    folder = REPOSITORY.parent / "shared"
    if not (folder / "seeds").is_dir():
        pytest.skip("needs the real abstracts in ../shared")
    return folder


@pytest.fixture(scope="session")
def django_db_setup(django_db_setup, tmp_path_factory):
    """Gives a data folder with a copy of the tests' own database as it was just migrated, if that is on SQLite."""
    folder = tmp_path_factory.mktemp("migrated")
    if connection.vendor == "sqlite" and Path(database := connection.settings_dict["TEST"]["NAME"]).exists():
        connection.close()  # which empties its write-ahead log into it
        shutil.copy(database, folder / "claimbook.sqlite3")
    return folder


@pytest.fixture(scope="session")
def migrated_folder(django_db_setup):
    """A data folder with an empty catalog on SQLite. A copy of it spares a test the seconds that `migrate` takes."""
    from tests.processes import run  # which imports this module

    if not any(django_db_setup.iterdir()):
        run(django_db_setup, "migrate").check_returncode()
    return django_db_setup


@pytest.fixture
def lantern(db):
    import_records(LANTERN)
    return Paper.objects.get(title=LANTERN["title"])


@pytest.fixture
def mossgate(db):
    import_records(MOSSGATE)
    return Paper.objects.get(title=MOSSGATE["title"])


@pytest.fixture
def finding(lantern):
    return lantern.claims.get(quote__contains="4.5%")


@pytest.fixture
def curator(db):
    return User.objects.create_superuser("cleo", password="cleo's password")


@pytest.fixture
def reviewer(db):
    return member("ravi")


@pytest.fixture
def as_curator(client, curator):
    client.force_login(curator)
    return client


@pytest.fixture
def as_reviewer(reviewer):
    return client_of(reviewer)
