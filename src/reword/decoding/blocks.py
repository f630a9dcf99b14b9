"""Choosing words in two steps: a block of the vocabulary, then a word within it.

Sums and maxima are vectorised, and running sums and searches are not. This way only the first
kind sees the whole vocabulary.
"""

from collections.abc import Callable

import torch
from torch import Tensor

_BLOCK = 64


def top_words(scores: Tensor, count: int) -> tuple[Tensor, Tensor]:
    """`scores.topk(count)`, or every word if there are fewer."""
    maxima = _by_block(scores, torch.amax)
    blocks = maxima.topk(min(count, maxima.shape[1])).indices
    rows = torch.arange(len(scores), device=scores.device)
    words, candidates = _within(scores, rows, blocks, -torch.inf)
    best, places = candidates.topk(min(count, scores.shape[1]))
    return best, words.gather(1, places)


def draw_words(probabilities: Tensor, rows: Tensor) -> Tensor:
    """One independent draw for each of `rows`, which may name a row several times."""
    blocks = _draw(_by_block(probabilities, torch.sum)[rows])
    words, weights = _within(probabilities, rows, blocks, 0)
    return words.gather(1, _draw(weights))[:, 0]


def _by_block(values: Tensor, reduce: Callable[[Tensor, int], Tensor]) -> Tensor:
    whole = (values.shape[1] - 1) // _BLOCK
    head = values[:, : whole * _BLOCK].unflatten(1, (whole, _BLOCK))
    return torch.cat([reduce(head, 2), reduce(values[:, None, whole * _BLOCK :], 2)], dim=1)


def _within(values: Tensor, rows: Tensor, blocks: Tensor, filler: float) -> tuple[Tensor, Tensor]:
    """The words of each row's `blocks`, and their values. `filler` pads the last block."""
    words = (blocks[..., None] * _BLOCK + torch.arange(_BLOCK, device=values.device)).flatten(1)
    real = words.clamp_max(values.shape[1] - 1)
    return real, values[rows[:, None], real].masked_fill(words != real, filler)


def _draw(weights: Tensor) -> Tensor:
    # One random number a row; torch.multinomial draws one for every column.
    cumulative = weights.cumsum(1)
    total = cumulative[:, -1:]
    drawn = torch.searchsorted(cumulative, (1 - torch.rand_like(total)) * total)
    # Weights that are not finite must reach the loss, where they are reported.
    return drawn.clamp_max(weights.shape[1] - 1)
