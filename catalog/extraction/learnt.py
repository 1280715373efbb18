"""What the learnt models share: probabilities from log-odds, and names in a file of arrays."""

import math
from collections.abc import Iterable

import numpy as np
from numpy.typing import NDArray


def logistic(log_odds: float) -> float:
    """By tanh, which cannot overflow as exp would."""
    return (1 + math.tanh(log_odds / 2)) / 2


def softmax(log_odds: NDArray[np.float32]) -> NDArray[np.float32]:
    """Of each row."""
    odds: NDArray[np.float32] = np.exp(log_odds - log_odds.max(axis=1, keepdims=True))
    odds /= odds.sum(axis=1, keepdims=True)
    return odds


def packed(strings: Iterable[str]) -> NDArray[np.uint8]:
    return np.frombuffer("\n".join(strings).encode(), dtype=np.uint8)


def unpacked(stored: NDArray[np.uint8]) -> list[str]:
    return stored.tobytes().decode().split("\n")
