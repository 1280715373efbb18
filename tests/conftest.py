import os
from pathlib import Path

import pytest
from hypothesis import settings

settings.register_profile("seeded", derandomize=True, deadline=None, database=None, max_examples=150)
settings.load_profile("seeded")

REPOSITORY = Path(__file__).resolve().parent.parent


def skip_for_want_of(what):
    """CI provides everything, so there a missing part is a failure."""
    if os.environ.get("CLAIMBOOK_TEST_REQUIRE_ALL"):
        pytest.fail(f"needs {what}")
    pytest.skip(f"needs {what}")


@pytest.fixture(scope="session")
def shared():
    """The folder of real abstracts and sample files, which are other people's text and so not in the repository."""
    folder = REPOSITORY.parent / "shared"
    if not (folder / "seeds").is_dir():
        pytest.skip("needs the real abstracts in ../shared")
    return folder
