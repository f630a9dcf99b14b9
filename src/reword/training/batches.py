"""The order of training batches, which a seed and a step number fix."""

import itertools
import math
from collections.abc import Iterator

import numpy as np
import torch
from torch import Tensor

# Lengths are sorted within this many batches: little padding, and still well mixed.
_POOL = 32


def batch_indices(lengths: Tensor, batch_size: int, seed: int, start: int = 0) -> Iterator[Tensor]:
    """Batches of example numbers from step `start` on, without end. Each pass has each once."""
    first_pass, skipped = divmod(start, math.ceil(len(lengths) / batch_size))
    passes = (_one_pass(lengths, batch_size, (seed, n)) for n in itertools.count(first_pass))
    return itertools.islice(itertools.chain.from_iterable(passes), skipped, None)


def _one_pass(lengths: Tensor, batch_size: int, seed: tuple[int, int]) -> list[Tensor]:
    rng = np.random.default_rng(seed)
    pools = torch.from_numpy(rng.permutation(len(lengths))).split(_POOL * batch_size)
    order = torch.cat([pool[lengths[pool].argsort(stable=True)] for pool in pools])
    batches = order.split(batch_size)
    return [batches[index] for index in rng.permutation(len(batches))]
