"""A policy writing episodes. This pass is also the one that is differentiated."""

import torch
from torch import Tensor

from reword.decoding.sampler import Guide, Move, as_sentences, unroll
from reword.decoding.step import Step
from reword.models.lstm import Seq2Seq, State
from reword.models.softmax import chosen_log_probs
from reword.text.symbols import PAD
from reword.training.graphs import Replay


class Actor:
    def __init__(self, policy: Seq2Seq, samples: int = 1) -> None:
        self._policy, self._samples = policy, samples
        # The encoder stays out: reseeding replaces the buffer behind cuDNN's dropout.
        self._replay = Replay(policy.decoder, self._decode)

    def __call__(self, sources: Tensor, epsilon: float, guide: Guide | None) -> tuple[Tensor, ...]:
        """`samples` episodes in a row for each source: their tokens and their log likelihoods."""
        decode = self._replay if sources.is_cuda else self._decode
        explore = sources.new_full((), epsilon, dtype=torch.float32)
        return decode(sources, self._policy.start(sources), explore, guide or ())

    def _decode(
        self, sources: Tensor, state: State, explore: Tensor, guide: Guide | tuple[()]
    ) -> tuple[Tensor, ...]:
        step, max_length = self._policy.decoder.step, sources.shape[1]
        return act(step, state, max_length, explore, guide or None, self._samples)


def act(
    step: Step,
    state: State,
    max_length: int,
    explore: float | Tensor,
    guide: Guide | None,
    samples: int,
) -> tuple[Tensor, Tensor]:
    """`unroll`'s sentences, and the log likelihood of each, which has a gradient."""
    moves = unroll(step, state, max_length, explore, guide, samples)
    words, log_probs = zip(*((move.words, _log_probs(move)) for move in moves), strict=True)
    return as_sentences(words, max_length), torch.stack(log_probs).sum(0)


def _log_probs(move: Move) -> Tensor:
    return chosen_log_probs(*move).where(move.words != PAD, 0)
