"""Bootstrap intervals and paired tests.

Every system on a test set is resampled with the same draws. Its resampled means are then all
that a paired test needs, so rows scored on different machines can still be compared.
"""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike, NDArray

RESAMPLES = 1000


class Difference(NamedTuple):
    low: float
    high: float
    p_value: float


def resampled_sums(table: NDArray[np.float64]) -> NDArray[np.float64]:
    """For each resample of the columns, the sum of each row."""
    n = table.shape[1]
    # RandomState, because numpy promises that its stream will never change.
    rng = np.random.RandomState(0)
    draws = (np.bincount(rng.randint(n, size=n), minlength=n) for _ in range(RESAMPLES))
    return np.array([table @ counts for counts in draws])


def resampled_means(by_sentence: Mapping[str, ArrayLike]) -> dict[str, list[float]]:
    table = np.array(list(by_sentence.values()), dtype=float)
    means = resampled_sums(table) / table.shape[1]
    return dict(zip(by_sentence, means.round(5).T.tolist(), strict=True))


def interval(resampled: ArrayLike) -> tuple[float, float]:
    low, high = np.percentile(np.asarray(resampled, dtype=float), [2.5, 97.5])
    return float(low), float(high)


def paired_test(first: Sequence[float], second: Sequence[float]) -> Difference:
    """The 95% interval of first minus second, and the two-sided p-value of no difference."""
    differences = np.subtract(first, second)
    contrary = min(int((differences <= 0).sum()), int((differences >= 0).sum()))
    return Difference(*interval(differences), min(1.0, 2 * (contrary + 1) / (len(differences) + 1)))
