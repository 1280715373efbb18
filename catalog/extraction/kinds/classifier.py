"""Telling what each sentence of an abstract does."""

from collections.abc import Sequence
from typing import get_args

from catalog.extraction.findings import ClaimKind, Sentence, Span
from catalog.extraction.kinds.features import sentence_features
from catalog.extraction.kinds.model import KINDS, SentenceModel
from catalog.extraction.kinds.network import scores
from catalog.extraction.learnt import softmax

# F1 is highest when the threshold is about half of F1 itself.
CLAIM_THRESHOLD = 0.45
_CLAIMS = [kind for kind in KINDS if kind in get_args(ClaimKind)]
_OTHERS = [kind for kind in KINDS if kind not in _CLAIMS]


class SentenceClassifier:
    def __init__(self, model: SentenceModel | None = None) -> None:
        self.model = model or SentenceModel.load()

    def classify(self, text: str, spans: Sequence[Span]) -> list[Sentence]:
        return self.classify_all([text], [spans])[0]

    def classify_all(self, texts: Sequence[str], spans: Sequence[Sequence[Span]]) -> list[list[Sentence]]:
        features = [
            list(sentence_features([text[start:end] for start, end in its_spans]))
            for text, its_spans in zip(texts, spans, strict=True)
        ]
        vectors = list(map(self.model.sentence_vectors, features))
        probabilities = [softmax(scores(each, self.model.layers)).tolist() for each in vectors]
        return [list(map(_decide, *of_text)) for of_text in zip(spans, probabilities, strict=True)]


def _decide(span: Span, probabilities: list[float]) -> Sentence:
    """First whether it is a claim, so that one torn between finding and theory is not lost to a third kind."""
    by_kind = dict(zip(KINDS, probabilities, strict=True))
    is_claim = sum(by_kind[kind] for kind in _CLAIMS) >= CLAIM_THRESHOLD
    kind = max(_CLAIMS if is_claim else _OTHERS, key=by_kind.__getitem__)
    return Sentence(*span, kind, round(by_kind[kind], 3))
