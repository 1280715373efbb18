import pytest

from tests.people import member
from tests.survey import import_survey


@pytest.fixture
def field(curator):  # who wrote one of its notes
    import_survey()


@pytest.fixture
def sana(db):
    return member("sana")
