"""A source's keywords, and how well an edited sentence keeps them."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from reword.editing.slots import Slot

_LEAST_KEYWORDS = 3


def keyword_positions(words: Sequence[str]) -> list[int]:
    """The leftmost words of RAKE's phrases, which lie between stop words and punctuation."""
    from spacy.lang.en.stop_words import STOP_WORDS

    inside = [
        position
        for position, word in enumerate(words)
        if word not in STOP_WORDS and any(map(str.isalnum, word))
    ]
    return inside[: max(_LEAST_KEYWORDS, len(words) // 2)]


def keyword_match(
    keywords: Sequence[int], vectors: NDArray[np.float32], slot: Slot, words: NDArray[np.int64]
) -> NDArray[np.float64]:
    """For each filling, the cosine of the worst-served keyword to its nearest word, or 1 if none.

    A word outside the vocabulary resembles only itself.
    """
    ids = np.array([*keywords, *slot.left, *slot.right, *words])
    known = np.where((ids < len(vectors))[:, None], vectors.take(ids, 0, mode="clip"), 0)
    count = len(keywords)
    cosines = np.maximum(known[:count] @ known[count:].T, ids[:count, None] == ids[count:])
    around = cosines[:, : -len(words)].max(1, initial=0, keepdims=True)
    match: NDArray[np.float64] = np.maximum(around, cosines[:, -len(words) :]).min(0, initial=1)
    return match.astype(np.float64)
