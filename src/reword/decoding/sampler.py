"""Token-by-token generation: greedy, sampled, or a mixture that an expert may guide."""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

import torch
from torch import Tensor
from torch.nn import functional as F

from reword.decoding.blocks import draw_words, top_words
from reword.decoding.step import State, Step, forbid_specials
from reword.text.symbols import EOS, PAD, SOS


class Guide(NamedTuple):
    """An expert's tokens, where they must be written, and where the decoder reads them back."""

    tokens: Tensor
    written: Tensor
    read: Tensor


class Move(NamedTuple):
    """One position. Sentence i took `words[i]` from row `rows[i]`, or PAD if it had ended."""

    logits: Tensor
    probabilities: Tensor
    rows: Tensor
    words: Tensor


@torch.no_grad()
def sample(
    step: Step,
    state: State,
    max_length: int,
    explore: float = 0.0,
    guide: Guide | None = None,
    samples: int = 1,
) -> Tensor:
    """`unroll`'s sentences, as padded ids."""
    moves = unroll(step, state, max_length, explore, guide, samples)
    return as_sentences((move.words for move in moves), max_length)


def unroll(
    step: Step,
    state: State,
    max_length: int,
    explore: float | Tensor,
    guide: Guide | None = None,
    samples: int = 1,
) -> Iterator[Move]:
    """Write `samples` sentences for each row. A token is drawn with chance `explore`, else best."""
    sources, device = len(state[0]), state[0].device
    rows = torch.arange(sources * samples, device=device) // samples
    previous = torch.full((sources,), SOS, device=device)
    writing = torch.ones_like(rows, dtype=torch.bool)
    for position in range(max_length):
        logits, state = step(previous, state)
        probabilities = forbid_specials(logits.detach(), position).softmax(1, dtype=torch.float32)
        words = read = _choose(probabilities, rows, explore)
        if guide is not None:
            words = guide.tokens[:, position].where(guide.written[:, position], words)
            read = guide.tokens[:, position].where(guide.read[:, position], words)
        yield Move(logits, probabilities, rows, words.where(writing, PAD))
        writing &= words != EOS
        if _can_look(device):
            if not writing.any():
                return
            parents, previous, rows = _distinct_prefixes(rows, read, writing, logits.shape[1])
        else:
            parents, previous, rows = rows, read, torch.arange(len(rows), device=device)
        state = tuple(part.index_select(0, parents) for part in state)


def as_sentences(words: Iterable[Tensor], max_length: int) -> Tensor:
    tokens = torch.stack(list(words), dim=1)
    return F.pad(tokens, (0, max_length - tokens.shape[1]), value=PAD)


def _choose(probabilities: Tensor, rows: Tensor, explore: float | Tensor) -> Tensor:
    best = top_words(probabilities, 1)[1][rows, 0]
    if not isinstance(explore, Tensor) and not explore:
        return best
    explores = torch.rand(len(rows), device=rows.device) < explore
    return draw_words(probabilities, rows).where(explores, best)


def _can_look(device: torch.device) -> bool:
    """On an accelerator, reading a token stalls its queue, which costs more than idle rows do."""
    return device.type == "cpu"


def _distinct_prefixes(
    rows: Tensor, read: Tensor, writing: Tensor, vocabulary_size: int
) -> tuple[Tensor, Tensor, Tensor]:
    """One row for each unfinished prefix: its parent row, its last word, and each sentence's."""
    prefixes, places = (rows * vocabulary_size + read)[writing].unique(return_inverse=True)
    rows = torch.zeros_like(rows).masked_scatter(writing, places)
    return prefixes // vocabulary_size, prefixes % vocabulary_size, rows
