"""Word overlap on token ids, for a whole batch on any device."""

import torch
from torch import Tensor

from reword.text.overlap import ZERO_COUNT
from reword.text.symbols import EOS, PAD


def token_diversity(sources: Tensor, outputs: Tensor) -> Tensor:
    """`paraphrase.diversity`, with the models' words for tokens."""
    source_length, length = _is_word(sources).sum(1), _is_word(outputs).sum(1).clamp_min(1)
    unigrams = _matches(sources, outputs, 1) / length
    bigrams = _matches(sources, outputs, 2).clamp_min(ZERO_COUNT) / (length - 1).clamp_min(1)
    brevity = (1 - source_length / length).clamp_max(0).exp()
    return 1 - brevity * (unigrams + (unigrams * bigrams).sqrt()) / 2


def token_rouge2(references: Tensor, outputs: Tensor) -> Tensor:
    """ROUGE-2's F1."""
    bigrams = sum((_ngrams(side, 2) >= 0).sum(1) for side in (references, outputs))
    return 2 * _matches(references, outputs, 2) / torch.as_tensor(bigrams).clamp_min(1)


def _matches(sources: Tensor, outputs: Tensor, order: int) -> Tensor:
    """The output's n-grams that the source has, each at most as often as the source has it."""
    written, read = _ngrams(outputs, order), _ngrams(sources, order)
    occurrence = (written[:, :, None] == written[:, None]).tril().sum(2)
    available = (written[:, :, None] == read[:, None]).sum(2)
    return ((occurrence <= available) & (written >= 0)).sum(1, dtype=torch.float32)


def _ngrams(tokens: Tensor, order: int) -> Tensor:
    """A number for the unigram or bigram that ends at each position; -1 past the last word."""
    codes = tokens if order == 1 else tokens[:, :-1] * 2**31 + tokens[:, 1:]
    return codes.where(_is_word(tokens)[:, order - 1 :], -1)


def _is_word(tokens: Tensor) -> Tensor:
    return (tokens != PAD) & (tokens != EOS)
