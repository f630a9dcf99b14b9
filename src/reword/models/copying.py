"""What every encoder-decoder with attention shares: a mixture of generating and copying.

A source word outside the vocabulary has a temporary id, the vocabulary's size plus its position in
the source. It is read as `<unk>`, and only copying can write it.
"""

from abc import ABC, abstractmethod
from typing import NamedTuple

import torch
from torch import Tensor, nn
from torch.nn import functional as F

from reword.models.lstm import State, shift_right
from reword.text.symbols import PAD, UNK

_LEAST_PROBABILITY = 1e-12


class Mixture(NamedTuple):
    """The next word at each position. `weights` and `copying` together sum to one."""

    features: Tensor  # [rows, positions, softmaxes, size], each the input of a softmax over words
    weights: Tensor  # [rows, positions, softmaxes]
    copying: Tensor  # [rows, positions, source positions]


class CopyingModel(nn.Module, ABC):
    def __init__(self, vocabulary_size: int, word_size: int, copies: bool) -> None:
        super().__init__()
        self.copies = copies
        self.embedding = nn.Embedding(vocabulary_size, word_size)
        nn.init.normal_(self.embedding.weight, std=word_size**-0.5)
        self.bias = nn.Parameter(torch.zeros(vocabulary_size))

    @abstractmethod
    def start(self, sources: Tensor) -> State:
        """The decoder's first state, whose first part is `sources`."""

    @abstractmethod
    def advance(self, tokens: Tensor, state: State) -> tuple[Mixture, State]:
        """Read any number of positions: a whole target in training, and one in decoding."""

    def step(self, tokens: Tensor, state: State) -> tuple[Tensor, State]:
        """The log probability of each word and temporary id, after reading `tokens`."""
        mixture, state = self.advance(tokens[:, None], state)
        features, weights, copying = (part[:, 0] for part in mixture)
        generated = (self.logits(features).softmax(2) * weights[..., None]).sum(1)
        sources = state[0]
        probabilities = F.pad(generated, (0, sources.shape[1])).scatter_add_(1, sources, copying)
        return (probabilities + _LEAST_PROBABILITY).log(), state

    def log_likelihood(self, sources: Tensor, targets: Tensor) -> Tensor:
        mixture, _ = self.advance(shift_right(targets), self.start(sources))
        return self.log_probs_of(targets, mixture, sources).sum(1)

    def log_probs_of(self, targets: Tensor, mixture: Mixture, sources: Tensor) -> Tensor:
        """The log probability of each of `targets`, which is 0 for padding."""
        real = targets != PAD
        features, weights, copying = (part[real] for part in mixture)
        words, known = targets[real], self.known(targets[real])
        each = known.repeat_interleave(weights.shape[1])
        surprisals = F.cross_entropy(self.logits(features.flatten(0, 1)), each, reduction="none")
        probabilities = (weights * (-surprisals).exp().view_as(weights)).sum(1)
        if self.copies:
            copied = (copying * (sources[:, None] == targets[..., None])[real]).sum(1)
            probabilities = probabilities * (known == words) + copied
        log_probs = (probabilities + _LEAST_PROBABILITY).log()
        return log_probs.new_zeros(real.shape).masked_scatter(real, log_probs)

    def embed(self, tokens: Tensor) -> Tensor:
        vectors: Tensor = self.embedding(self.known(tokens)) * self.embedding.embedding_dim**0.5
        return vectors

    def logits(self, features: Tensor) -> Tensor:
        return F.linear(features, self.embedding.weight, self.bias).float()

    def known(self, tokens: Tensor) -> Tensor:
        return tokens.masked_fill(tokens >= self.embedding.num_embeddings, UNK)


def generate_or_copy(features: Tensor, gate: Tensor | None, attention: Tensor) -> Mixture:
    """See et al.'s mixture. `gate` is the logit of generating; without one, nothing is copied."""
    generating = torch.ones_like(attention[..., :1]) if gate is None else gate.float().sigmoid()
    return Mixture(features[:, :, None], generating, (1 - generating) * attention)


def padding_bias(tokens: Tensor) -> Tensor:
    """Added to attention scores, it hides padding."""
    return torch.zeros_like(tokens, dtype=torch.float).masked_fill(tokens == PAD, -torch.inf)
