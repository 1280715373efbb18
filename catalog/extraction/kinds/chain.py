"""The arithmetic of a linear-chain conditional random field."""

import numpy as np
from numpy.typing import NDArray

Array = NDArray[np.float64]


def forward_backward(scores: Array, transitions: Array) -> tuple[Array, Array, float]:
    """Each kind's probability at each place, the expected count of each transition, and the log of the normaliser.

    `scores` is indexed by place, text and kind, so training handles all texts of one length at once.
    """
    peaks = scores.max(axis=2, keepdims=True)
    evidence, steps = np.exp(scores - peaks), np.exp(transitions)
    forward, backward, totals = evidence.copy(), np.ones_like(evidence), np.empty_like(peaks)
    for place in range(len(scores)):
        if place:
            forward[place] *= forward[place - 1] @ steps
        totals[place] = forward[place].sum(axis=1, keepdims=True)
        forward[place] /= totals[place]
    evidence /= totals
    for place in range(len(scores) - 1, 0, -1):
        evidence[place] *= backward[place]
        backward[place - 1] = evidence[place] @ steps.T
    kinds = len(transitions)
    expected_steps = steps * (forward[:-1].reshape(-1, kinds).T @ evidence[1:].reshape(-1, kinds))
    return forward * backward, expected_steps, float(np.log(totals).sum() + peaks.sum())
