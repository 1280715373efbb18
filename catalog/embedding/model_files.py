"""Where a model's files are, and fetching them from the Hugging Face Hub."""

import json
import os
import re
import tempfile
from dataclasses import dataclass
from hashlib import file_digest
from pathlib import Path
from typing import Any

_GRAPHS = ("onnx/model_quantized.onnx", "model_quantized.onnx", "onnx/model.onnx", "model.onnx")  # the first one counts
_TOKENIZER, _POOLING, _PROMPTS = "tokenizer.json", "1_Pooling/config.json", "config_sentence_transformers.json"
_HUB_NAME = re.compile(r"\w[\w.-]*/\w[\w.-]*")
_HUB_SETTINGS = {"HF_HUB_DISABLE_TELEMETRY": "1", "HF_HUB_DISABLE_PROGRESS_BARS": "1", "HF_HUB_VERBOSITY": "error"}
_SECONDS_FOR_AN_ANSWER = 10


class ModelError(Exception):
    """Its message is for whoever runs the installation."""


@dataclass(frozen=True)
class ModelFiles:
    name: str  # on the hub, or empty for a folder of the user's
    folder: Path

    @classmethod
    def of(cls, name_or_folder: str, downloads: Path) -> "ModelFiles":
        if _HUB_NAME.fullmatch(name_or_folder) and not Path(name_or_folder).is_dir():
            return cls(name_or_folder, downloads / name_or_folder.replace("/", "--"))
        return cls("", Path(name_or_folder).expanduser().absolute())

    def __str__(self) -> str:
        return self.name or str(self.folder)

    @property
    def graph(self) -> Path:
        paths = [self.folder / name for name in _GRAPHS]
        return next(filter(Path.is_file, paths), paths[-1])

    @property
    def tokenizer(self) -> Path:
        return self.folder / _TOKENIZER

    def stamp(self) -> tuple[Any, ...] | None:
        """Changes when they are replaced, and is None while they are missing."""
        try:
            return tuple((str(path), (seen := path.stat()).st_size, seen.st_mtime_ns) for path in self._needed())
        except OSError:
            return None

    def digests(self) -> list[str]:
        def digest(path: Path) -> str:
            with path.open("rb") as file:
                return file_digest(file, "sha256").hexdigest()

        return list(map(digest, self._needed()))

    def pools_first_token(self) -> bool:
        """Else the mean of all."""
        return bool(self._settings(_POOLING).get("pooling_mode_cls_token"))

    def prompts(self) -> tuple[str, str]:
        """What the model expects before a question, and before a text."""
        prompts = self._settings(_PROMPTS).get("prompts") or {}
        return prompts.get("query", ""), prompts.get("document") or prompts.get("passage", "")

    def fetch(self) -> None:
        """The folder appears whole or not at all."""
        for name, value in _HUB_SETTINGS.items():
            os.environ.setdefault(name, value)
        import huggingface_hub  # which a server has no use for

        try:
            offered = huggingface_hub.model_info(self.name, timeout=_SECONDS_FOR_AN_ANSWER)  # fails at once if offline
            names = {file.rfilename for file in offered.siblings or ()}
            if not (graph := next((name for name in _GRAPHS if name in names), None)) or _TOKENIZER not in names:
                raise ModelError(f"{self} does not have both an ONNX file and {_TOKENIZER}.")
            self.folder.parent.mkdir(parents=True, exist_ok=True)
            with tempfile.TemporaryDirectory(dir=self.folder.parent, prefix="fetching-") as scratch:
                draft = Path(scratch) / "model"
                for name in sorted(names & {graph, _TOKENIZER, _POOLING, _PROMPTS}):
                    huggingface_hub.hf_hub_download(self.name, name, local_dir=draft)
                if self.stamp() is None:  # else another process was quicker
                    if self.folder.exists():
                        self.folder.rename(Path(scratch) / "incomplete")
                    draft.rename(self.folder)
        except ModelError:
            raise
        except Exception as error:  # those of the hub, its HTTP client and the disk have no common class
            raise ModelError(f"Cannot fetch {self}: {first_line(error)}") from error

    def _needed(self) -> tuple[Path, Path]:
        return self.graph, self.tokenizer

    def _settings(self, name: str) -> Any:
        path = self.folder / name
        return json.loads(path.read_bytes()) if path.exists() else {}


def first_line(error: Exception) -> str:
    return (str(error).strip() or type(error).__name__).splitlines()[0][:200].rstrip(".") + "."
