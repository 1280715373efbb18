"""Telling what each sentence of an abstract does."""

from collections.abc import Sequence

from catalog.extraction.findings import Sentence, Span
from catalog.extraction.kinds.features import sentence_features
from catalog.extraction.kinds.model import KINDS, Model


class SentenceClassifier:
    def __init__(self, model: Model | None = None) -> None:
        self.model = model or Model.load()

    def classify(self, text: str, spans: Sequence[Span]) -> list[Sentence]:
        probabilities = self.model.probabilities(sentence_features([text[start:end] for start, end in spans]))
        return [
            Sentence(start, end, KINDS[chances.argmax()], round(float(chances.max()), 3))
            for (start, end), chances in zip(spans, probabilities, strict=True)
        ]
