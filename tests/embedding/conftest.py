"""These tests use the real model, which is fetched once into pytest's cache. Offline they are skipped."""

import pytest

from catalog.embedding.model_files import ModelError, ModelFiles
from project.settings import DEFAULT_EMBEDDING_MODEL
from tests.conftest import skip_for_want_of


@pytest.fixture(scope="session")
def model_folder(pytestconfig):
    files = ModelFiles.of(DEFAULT_EMBEDDING_MODEL, pytestconfig.cache.mkdir("models"))
    try:
        files.stamp() or files.fetch()
    except ModelError as error:
        skip_for_want_of(f"the embedding model. {error}")
    return files.folder


@pytest.fixture
def model(settings, model_folder):
    settings.EMBEDDING_MODEL = str(model_folder)
