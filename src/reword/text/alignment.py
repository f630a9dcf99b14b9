"""Word alignment between paraphrases, by IBM Model 1 (Brown et al., 1993)."""

import torch
from torch import Tensor

from reword.text.symbols import EOS, PAD

_ROUNDS = 5


def align(sources: Tensor, targets: Tensor) -> Tensor:
    """[pairs, source positions, target positions]: the links that both directions agree on."""
    return _best_links(sources, targets) & _best_links(targets, sources).mT


def _best_links(sources: Tensor, targets: Tensor) -> Tensor:
    """Link each target word to the source word that is likeliest to have produced it."""
    is_source, is_target = ((part != PAD) & (part != EOS) for part in (sources, targets))
    cells = is_source[:, :, None] & is_target[:, None]
    pair, i, j = cells.nonzero(as_tuple=True)
    base = int(max(sources.max(), targets.max())) + 1
    entries, entry = (sources[pair, i] * base + targets[pair, j]).unique(return_inverse=True)
    token = pair * targets.shape[1] + j
    table = torch.ones(len(entries))
    for _ in range(_ROUNDS):
        shares = table[entry] / token.bincount(table[entry])[token]
        counts = entry.bincount(shares)
        table = counts / (entries // base).bincount(counts)[entries // base]
    chances = torch.zeros(cells.shape).masked_scatter(cells, table[entry].float())
    return cells & (chances == chances.amax(1, keepdim=True))
