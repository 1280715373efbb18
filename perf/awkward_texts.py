"""Pieces that, repeated, would show a step whose cost grows faster than the text."""

AWKWARD = (
    "We propose Lantern, which beats BM25 by 4.5% on MS MARCO. ",
    "it outperforms DPO by 3% on GSM8K and ",
    "CIFAR-10/100, ",
    "Sparse Lantern Retrieval (SLR) ",
    "Aa ",
    "1, ",
    "1",
    "a",
    "A-",
    "(",
    "$x ",
    "*a ",
    "\\textbf{",
    "[a](",
    "e.g. ",
    "https://github.com/a",
)


def repeated(piece: str, length: int) -> str:
    return "We show that " + piece * (length // len(piece))
