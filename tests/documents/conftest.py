import pytest


@pytest.fixture(autouse=True)
def store(settings, tmp_path):
    """The folder of the PDFs, empty for each test. The cache of layouts is shared, so each file is parsed once."""
    pdfs = settings.STORAGES["pdfs"] | {"OPTIONS": {"location": tmp_path / "store"}}
    settings.STORAGES = settings.STORAGES | {"pdfs": pdfs}
    return tmp_path / "store"
