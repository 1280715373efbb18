"""Runs the model. One pass over a paper gives a vector for the whole, and a coarse one for every few words."""

import os
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

from catalog.embedding.model_files import ModelError, ModelFiles, first_line
from catalog.text.names import digest
from catalog.text.sentences import sentence_spans
from catalog.text.stop_words import condensed

IN_THE_TITLE = 2**16 - 1  # in place of a sentence's start

_RECIPE = 1  # a change to what is stored of a text, or to `condensed`, needs a new number
_MAX_TOKENS, _MAX_TOKENS_OF_A_QUESTION = 184, 48
_MAX_TITLE, _MAX_ABSTRACT = 500, 4000  # characters, well beyond those tokens
_TOKENS_IN_A_PHRASE = 3


@dataclass(frozen=True, slots=True)
class EncodedQuestion:
    vector: NDArray[np.float32]  # of length 1, as is each token's
    tokens: NDArray[np.float32]


@dataclass(frozen=True, slots=True)
class EncodedText:
    vector: bytes  # a signed byte for each dimension
    phrases: bytes  # for each, where its sentence starts and a bit for each dimension


@dataclass(frozen=True, slots=True)
class Fit:
    """How well a text answers a question: the mean, over the question's tokens, of the nearest phrase's cosine."""

    starts: NDArray[np.uint16]  # by phrase
    cosines: NDArray[np.float32]  # by phrase and token

    def of_whole(self) -> float:
        return float(self.cosines.max(axis=0).mean())

    def by_sentence(self) -> dict[int, float]:
        """By its start. The end of a long abstract has no phrases."""
        firsts = np.flatnonzero(np.diff(self.starts.astype(np.int32), prepend=-1))
        fits = np.maximum.reduceat(self.cosines, firsts).mean(axis=1)
        return dict(zip(self.starts[firsts].tolist(), fits.tolist(), strict=True))


class Encoder:
    """Threads may share one. Each call uses one core."""

    def __init__(self, files: ModelFiles) -> None:
        try:
            self._load(files)
            self.dimensions = len(self.question("a trial").vector)
        except Exception as error:  # ONNX Runtime's have no common class
            raise ModelError(f"The model in {files.folder} cannot be used: {first_line(error)}") from error
        self._phrase = np.dtype([("start", "<u2"), ("signs", "u1", (-(-self.dimensions // 8),))])

    def _load(self, files: ModelFiles) -> None:
        os.environ["ORT_DISABLE_TELEMETRY"] = "1"  # or else it reports its use to its makers
        import onnxruntime  # 50 MB that most commands have no use for
        import tokenizers

        self._pools_first_token = files.pools_first_token()
        self._before_a_question, self._before_a_text = prompts = files.prompts()
        self.key = digest(repr((_RECIPE, files.digests(), self._pools_first_token, prompts)).encode())[:16]
        self._tokenizer = tokenizers.Tokenizer.from_file(str(files.tokenizer)).compile()
        self._limit = tokenizers.Truncation
        options = onnxruntime.SessionOptions()
        options.intra_op_num_threads = 1
        options.enable_cpu_mem_arena = False  # which would keep the memory of the busiest moment
        options.log_severity_level = 4  # its faults are raised too
        self._session = onnxruntime.InferenceSession(str(files.graph), options, ["CPUExecutionProvider"])

    def question(self, text: str) -> EncodedQuestion:
        tokens = self._run(self._before_a_question + text, _MAX_TOKENS_OF_A_QUESTION)
        own = tokens[1 + self._length(self._before_a_question) : -1]
        return EncodedQuestion(self._pooled(tokens), _unit(own if len(own) else tokens))

    def text(self, title: str, abstract: str) -> EncodedText:
        abstract = abstract[:_MAX_ABSTRACT]
        parts = {IN_THE_TITLE: f"{title[:_MAX_TITLE]}."} if title else {}
        parts |= {start: condensed(abstract[start:end]) for start, end in sentence_spans(abstract)}
        tokens = self._run(self._before_a_text + " ".join(parts.values()), _MAX_TOKENS)
        starts: dict[int, int] = {}  # of its sentence, by each phrase's first token
        at = 1 + self._length(self._before_a_text)
        for start, part in parts.items():
            end = min(at + self._length(part), len(tokens) - 1)
            starts |= dict.fromkeys(range(at, end, _TOKENS_IN_A_PHRASE), start)
            at = end
        phrases = np.zeros(len(starts), self._phrase)
        if starts:
            phrases["start"] = list(starts.values())
            phrases["signs"] = np.packbits(np.add.reduceat(tokens[:-1], list(starts)) > 0, axis=1)
        vector = self._pooled(tokens)
        return EncodedText(np.rint(vector * 127 / np.abs(vector).max()).astype(np.int8).tobytes(), phrases.tobytes())

    def fit(self, question: EncodedQuestion, phrases: bytes) -> Fit | None:
        if not len(stored := np.frombuffer(phrases, self._phrase)):
            return None
        bits = np.unpackbits(stored["signs"], axis=1, count=self.dimensions).astype(np.float32)
        cosines = (2 * (bits @ question.tokens.T) - question.tokens.sum(axis=1)) / np.float32(self.dimensions**0.5)
        return Fit(stored["start"], cosines)

    def _length(self, text: str) -> int:
        return len(self._ids(text, add_special_tokens=False, truncation=None))

    def _ids(self, text: str, **options: Any) -> list[int]:
        """A "[SEP]" in the text is text."""
        return list(self._tokenizer.encode(text, padding=None, encode_special_tokens=True, **options).ids)

    def _run(self, text: str, limit: int) -> NDArray[np.float32]:
        """One text at a time: batches are no faster on a CPU, and would make a vector depend on the other texts."""
        ids = np.array([self._ids(text, truncation=self._limit(max_length=limit))], np.int64)
        inputs = {"input_ids": ids, "attention_mask": np.ones_like(ids), "token_type_ids": np.zeros_like(ids)}
        output = self._session.run(None, {each.name: inputs[each.name] for each in self._session.get_inputs()})[0]
        if output.shape[:2] != ids.shape or output.ndim != 3:
            raise ValueError("its first output is not a vector for each token")
        return np.asarray(output[0], np.float32)

    def _pooled(self, tokens: NDArray[np.float32]) -> NDArray[np.float32]:
        return _unit(tokens[0] if self._pools_first_token else tokens.mean(axis=0))


def _unit(vectors: NDArray[np.float32]) -> NDArray[np.float32]:
    return np.asarray(vectors / np.linalg.norm(vectors, axis=-1, keepdims=True), np.float32)
