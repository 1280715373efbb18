"""Learning from CSAbstruct's training split, for the wording of other fields and years.

Crowd workers labelled it for Cohan et al., "Pretrained Language Models for Sequential Sentence Classification",
EMNLP 2019 (Apache-2.0). Its roles are not our kinds, so each only tilts what a first model makes of the sentence.
"""

import gzip
import json
from collections.abc import Iterator
from pathlib import Path

import numpy as np

from catalog.extraction.kinds.features import sentence_features
from catalog.extraction.kinds.model import KINDS, SentenceModel
from catalog.extraction.learnt import softmax
from catalog.extraction.training.kinds_fitting import KindsSample

WEIGHT = 1.0
TRUST = 5.0  # the power to which a unanimous role's odds are raised
LEAST_PROBABILITY = 0.001  # so that people can overrule a first model that is sure of itself

_ODDS = {
    "background": {"contribution": 0.3, "finding": 0.1, "theory": 0.1, "method": 0.15, "background": 1, "other": 0.1},
    "objective": {"contribution": 1, "finding": 0.1, "theory": 0.1, "method": 0.2, "background": 0.2, "other": 0.1},
    "method": {"contribution": 0.6, "finding": 0.3, "theory": 0.5, "method": 1, "background": 0.15, "other": 0.1},
    "result": {"contribution": 0.05, "finding": 1, "theory": 0.4, "method": 0.08, "background": 0.03, "other": 0.4},
    "other": {"contribution": 0.03, "finding": 0.1, "theory": 0.05, "method": 0.05, "background": 0.1, "other": 1},
}


def public_samples(shared: Path, first_model: SentenceModel) -> Iterator[KindsSample]:
    with gzip.open(shared / "labelled" / "public" / "csabstruct" / "train.jsonl.gz", "rt", encoding="utf-8") as lines:
        for abstract in map(json.loads, lines):
            features = list(sentence_features(abstract["sentences"]))
            odds = np.array([[_ODDS[role][kind] for kind in KINDS] for role in abstract["labels"]])
            hints = TRUST * np.array(abstract["confs"])[:, np.newaxis] * np.log(odds)
            expected = np.log(first_model.probabilities(features) + LEAST_PROBABILITY)
            yield KindsSample(features, softmax((expected + hints).astype(np.float32)), WEIGHT)
