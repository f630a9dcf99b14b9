"""Log probabilities of chosen words, from a softmax that has been computed already."""

from collections.abc import Callable
from typing import Any

import torch
from torch import Tensor


def chosen_log_probs(logits: Tensor, probabilities: Tensor, rows: Tensor, words: Tensor) -> Tensor:
    """`logits.log_softmax(1)[rows, words]`, given the softmax of `logits`.

    The gradient takes one pass over the vocabulary, however many words a row has chosen.
    """
    apply: Callable[..., Tensor] = _ChosenLogProbs.apply
    return apply(logits, probabilities, rows, words)


class _ChosenLogProbs(torch.autograd.Function):
    @staticmethod
    def forward(ctx: Any, _: Tensor, probabilities: Tensor, rows: Tensor, words: Tensor) -> Tensor:
        ctx.save_for_backward(probabilities, rows, words)
        return probabilities[rows, words].clamp_min(torch.finfo(probabilities.dtype).tiny).log()

    @staticmethod
    def backward(ctx: Any, gradient: Tensor) -> tuple[Tensor, None, None, None]:
        probabilities, rows, words = ctx.saved_tensors
        totals = gradient.new_zeros(len(probabilities)).index_add_(0, rows, gradient)
        of_logits = probabilities * -totals[:, None]
        of_logits.view(-1).index_add_(0, rows * probabilities.shape[1] + words, gradient)
        return of_logits, None, None, None
