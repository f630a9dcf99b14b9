"""Word vectors from a corpus alone, for systems that would otherwise load GloVe."""

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import coo_array
from sklearn.preprocessing import normalize
from sklearn.utils.extmath import randomized_svd

from reword.text.symbols import SPECIALS

_WINDOW = 5
_CONTEXT_SMOOTHING = 0.75


def word_vectors(sentences: NDArray[np.int64], words: int, size: int) -> NDArray[np.float32]:
    """Unit vectors from padded rows of ids: the SVD of positive PMI (Levy and Goldberg, 2014)."""
    counts = coo_array((words, words))
    for distance in range(1, _WINDOW + 1):
        first, second = sentences[:, :-distance].ravel(), sentences[:, distance:].ravel()
        real = (first >= len(SPECIALS)) & (second >= len(SPECIALS))
        weights = np.full(real.sum(), 1 / distance)
        counts = counts + coo_array((weights, (first[real], second[real])), shape=counts.shape)
    counts = (counts + counts.T).tocoo()
    totals = counts.sum(1)
    contexts = totals**_CONTEXT_SMOOTHING
    expected = totals[counts.row] * contexts[counts.col] / contexts.sum()
    counts.data = np.log(counts.data / expected).clip(0)
    left, strengths, _ = randomized_svd(counts.tocsr(), min(size, words), random_state=0)
    vectors = np.zeros((words, size), dtype=np.float32)
    vectors[totals > 0, : len(strengths)] = (left * np.sqrt(strengths))[totals > 0]
    return np.asarray(normalize(vectors))
