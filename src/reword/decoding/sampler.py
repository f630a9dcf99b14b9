"""Token-by-token generation: greedy, sampled, or a mixture that an expert may guide."""

from typing import NamedTuple

import torch
from torch import Tensor

from reword.decoding.step import State, Step, forbid_specials
from reword.text.symbols import EOS, PAD, SOS


class Guide(NamedTuple):
    """An expert's tokens, where they must be written, and where the decoder reads them back."""

    tokens: Tensor
    written: Tensor
    read: Tensor


class Rollout(NamedTuple):
    inputs: Tensor
    tokens: Tensor


@torch.no_grad()
def sample(
    step: Step, state: State, max_length: int, explore: float = 0.0, guide: Guide | None = None
) -> Rollout:
    """Write a sentence for each row. A token is sampled with chance `explore`, else the best."""
    rows, device = len(state[0]), state[0].device
    inputs = torch.full((rows, max_length), PAD, device=device)
    tokens = torch.full_like(inputs, PAD)
    finished = torch.zeros(rows, dtype=torch.bool, device=device)
    previous = torch.full((rows,), SOS, device=device)
    for position in range(max_length):
        inputs[:, position] = previous
        logits, state = step(previous, state)
        chosen = _choose(forbid_specials(logits, position), explore)
        if guide is not None:
            chosen = guide.tokens[:, position].where(guide.written[:, position], chosen)
        previous = tokens[:, position] = chosen.masked_fill(finished, PAD)
        if guide is not None:
            previous = guide.tokens[:, position].where(guide.read[:, position], previous)
        finished |= chosen == EOS
        if finished.all():
            break
    return Rollout(inputs, tokens)


def _choose(logits: Tensor, explore: float) -> Tensor:
    best = logits.argmax(1)
    if not explore:
        return best
    # One random number a row; torch.multinomial draws one for every word of the vocabulary.
    cumulative = logits.softmax(1, dtype=torch.float32).cumsum(1)
    total = cumulative[:, -1:]
    drawn = torch.searchsorted(cumulative, (1 - torch.rand_like(total)) * total)[:, 0]
    return drawn.where(torch.rand(len(best), device=best.device) < explore, best)
