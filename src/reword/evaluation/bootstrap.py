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


def resampled_sums(table: NDArray[np.float64], sources: Sequence[str] = ()) -> NDArray[np.float64]:
    """For each resample of the columns, the sum of each row.

    Pairs that share a source share an output. If there are over two to a source, as on Twitter,
    they are far from independent, so whole sources are drawn.
    """
    distinct, units = np.unique(sources, return_inverse=True)
    if 2 * len(distinct) >= len(sources):
        units = np.arange(table.shape[1])
    n = units.max() + 1
    # RandomState, because numpy promises that its stream will never change.
    rng = np.random.RandomState(0)
    draws = (np.bincount(rng.randint(n, size=n), minlength=n) for _ in range(RESAMPLES))
    return np.array([table @ counts[units] for counts in draws])


def resampled_means(
    by_sentence: Mapping[str, ArrayLike], sources: Sequence[str] = ()
) -> dict[str, list[float]]:
    table = np.array(list(by_sentence.values()), dtype=float)
    sums = resampled_sums(np.vstack([table, np.ones(table.shape[1])]), sources)
    means = sums[:, :-1] / sums[:, -1:]
    return dict(zip(by_sentence, means.round(5).T.tolist(), strict=True))


def interval(resampled: ArrayLike) -> tuple[float, float]:
    low, high = np.percentile(np.asarray(resampled, dtype=float), [2.5, 97.5])
    return float(low), float(high)


def paired_test(first: Sequence[float], second: Sequence[float]) -> Difference:
    """The 95% interval of first minus second, and the two-sided p-value of no difference."""
    differences = np.subtract(first, second)
    contrary = min(int((differences <= 0).sum()), int((differences >= 0).sum()))
    return Difference(*interval(differences), min(1.0, 2 * (contrary + 1) / (len(differences) + 1)))
