"""python-Levenshtein 0.12's `seqratio`, for a batch. Its later releases give other values."""

from collections.abc import Sequence
from itertools import product

import numpy as np
from numpy.typing import NDArray
from rapidfuzz.distance import Indel
from rapidfuzz.process import cpdist


def seqratio(
    firsts: Sequence[Sequence[str]], seconds: Sequence[Sequence[str]]
) -> NDArray[np.float64]:
    """One less the cost of the cheapest edits between two token lists, over their total length.

    To insert or delete a token costs 1. To replace one costs from 0 to 2, by how few letters the
    two have in common.
    """
    heights, widths = (np.array(list(map(len, side))) for side in (firsts, seconds))
    rows, columns = np.arange(heights.max()), np.arange(widths.max() + 1)
    real = (rows < heights[:, None])[:, :, None] & (columns[:-1] < widths[:, None])[:, None]
    replacing = np.zeros(real.shape)
    if tokens := [pair for both in zip(firsts, seconds, strict=True) for pair in product(*both)]:
        replacing[real] = 2 * cpdist(*zip(*tokens, strict=True), scorer=Indel.normalized_distance)
    costs = np.tile(columns.astype(float), (len(heights), 1))
    for row in rows:
        reached = costs + 1
        reached[:, 1:] = np.minimum(reached[:, 1:], costs[:, :-1] + replacing[:, row])
        # A running minimum finds the best chain of insertions along the row.
        reached = np.minimum.accumulate(reached - columns, axis=1) + columns
        costs = np.where((row < heights)[:, None], reached, costs)
    ratios: NDArray[np.float64] = 1 - costs[range(len(costs)), widths] / (heights + widths).clip(1)
    return ratios
