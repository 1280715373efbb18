import shutil
from contextlib import ExitStack
from itertools import count

import pytest

from tests.faults.installation import PASSWORD, Installation
from tests.faults.machines import Postgres, small_disk
from tests.processes import run

_SET_UP = f"""
from django.contrib.auth.models import User
from django.core.management import call_command
call_command("migrate")
User.objects.create_superuser("cleo", password={PASSWORD!r})
"""
_numbers = count()


@pytest.fixture(scope="session")
def postgres(tmp_path_factory):
    """A server of these tests' own, with an empty catalog to copy."""
    server = Postgres()
    try:
        server.execute("CREATE DATABASE empty")
        run(
            tmp_path_factory.mktemp("data"), "shell", "-c", _SET_UP, DATABASE_URL=server.url("empty")
        ).check_returncode()
        yield server
    finally:
        server.crash()
        shutil.rmtree(server.folder)


@pytest.fixture(scope="session")
def empty_folder(migrated_folder, tmp_path_factory):
    folder = shutil.copytree(migrated_folder, tmp_path_factory.mktemp("data"), dirs_exist_ok=True)
    run(folder, "shell", "-c", _SET_UP).check_returncode()
    return folder


@pytest.fixture
def disk():
    with small_disk() as found:
        yield found


@pytest.fixture
def install(request, tmp_path):
    """Gives an empty catalog on "sqlite" or "postgresql", whose database is on the disk if one is given."""

    def installed(database, disk=None, **variables):
        folder = tmp_path / "data"
        if database == "sqlite":
            folder = disk.folder / "data" if disk else folder
            shutil.copytree(request.getfixturevalue("empty_folder"), folder)
        else:
            server, name = request.getfixturevalue("postgres"), f"catalog{next(_numbers)}"
            if disk:
                (place := disk.folder / "tables").mkdir()
                server.execute(f"CREATE TABLESPACE {name} LOCATION '{server.owned(place)}'")
                stack.callback(server.execute, f"DROP TABLESPACE {name}")
            server.execute(f"CREATE DATABASE {name} TEMPLATE empty TABLESPACE {name if disk else 'DEFAULT'}")
            stack.callback(server.execute, f"DROP DATABASE {name} WITH (FORCE)")
            variables["DATABASE_URL"] = server.url(name)
        installation = Installation(folder, tmp_path, **variables)
        stack.callback(installation.stop)
        return installation

    with ExitStack() as stack:
        yield installed
