"""A small neural network: a sentence is the sum of its features' vectors, read beside the sentences around it."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

Array = NDArray[np.float32]
VIEWS = 5  # how many vectors `surroundings` gives each sentence


class Layers(NamedTuple):
    hidden: Array  # from a sentence's surroundings to the hidden units
    bias: Array
    output: Array  # from the hidden units and the sentence's own vector to the kinds


def surroundings(vectors: Array) -> Array:
    """For each sentence of a text: itself, the previous, the next, all before it and all after it."""
    views = np.zeros((VIEWS, *vectors.shape), np.float32)
    damping = np.sqrt(np.arange(1, vectors.shape[-2], dtype=np.float32))[:, np.newaxis]
    views[0] = vectors
    views[1, ..., 1:, :] = vectors[..., :-1, :]
    views[2, ..., :-1, :] = vectors[..., 1:, :]
    views[3, ..., 1:, :] = vectors[..., :-1, :].cumsum(axis=-2) / damping
    views[4, ..., :-1, :] = (vectors[..., :0:-1, :].cumsum(axis=-2) / damping)[..., ::-1, :]
    return views


def scores(vectors: Array, layers: Layers) -> Array:
    """The log-odds of each kind for each sentence of a text, or of a stack of texts with equally many."""
    side_by_side = np.concatenate(surroundings(np.tanh(vectors)), axis=-1)
    hidden = np.maximum(side_by_side @ layers.hidden + layers.bias, 0)
    return np.concatenate([hidden, vectors], axis=-1) @ layers.output
