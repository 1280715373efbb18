"""The model that CLAIMBOOK_EMBEDDING_MODEL names, loaded once in a process and again when its files change."""

import logging
import threading
from importlib.util import find_spec
from pathlib import Path
from typing import Any

from django.conf import settings

from catalog.embedding.encoder import Encoder
from catalog.embedding.model_files import ModelError, ModelFiles

logger = logging.getLogger(__name__)

HAS_RUNTIME = bool(find_spec("onnxruntime"))
_NO_RUNTIME = "This Python lacks the package onnxruntime, which runs the model. With Python 3.13 it is installed."

_loaded: tuple[Any, Encoder | str] | None = None  # the stamp of the files, and their model or its fault
_loading = threading.Lock()


def model_files() -> ModelFiles | None:
    """None if it is switched off."""
    name = settings.EMBEDDING_MODEL
    return ModelFiles.of(name, Path(settings.DATA_DIR) / "models") if name else None


def current_encoder() -> Encoder | None:
    found = _encoder_or_fault()
    return found if isinstance(found, Encoder) else None


def model_fault() -> str:
    """Why there is none, or nothing. It may name a folder, so it is not for pages."""
    found = _encoder_or_fault()
    return found if isinstance(found, str) else ""


def _encoder_or_fault() -> Encoder | str:
    global _loaded
    if not (files := model_files()):
        return "CLAIMBOOK_EMBEDDING_MODEL is off."
    if not HAS_RUNTIME:
        return _NO_RUNTIME
    if not (stamp := files.stamp()):
        if files.name:
            return f"The model {files} is not on this machine. `claimbook embed` fetches it."
        return f"CLAIMBOOK_EMBEDDING_MODEL: {files} is not a folder with tokenizer.json and model.onnx."
    with _loading:
        if not _loaded or _loaded[0] != stamp:
            try:
                _loaded = stamp, Encoder(files)
            except ModelError as error:
                logger.warning("%s", error)
                _loaded = stamp, str(error)
        return _loaded[1]
