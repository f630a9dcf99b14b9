"""RbM's evaluator: decomposable attention (Parikh et al., 2016) over fixed word vectors."""

import torch
from torch import Tensor, nn

from reword.models.copying import padding_bias
from reword.models.transformer import sinusoids
from reword.text.symbols import PAD, UNK


class Matcher(nn.Module):
    vectors: Tensor

    def __init__(self, vectors: Tensor, size: int) -> None:
        super().__init__()
        self.register_buffer("vectors", vectors * vectors.shape[1] ** 0.5)
        self.attend = _two_layers(vectors.shape[1], size)
        self.compare = _two_layers(2 * vectors.shape[1], size)
        self.classify = nn.Sequential(_two_layers(2 * size, size), nn.Linear(size, 1))

    def forward(self, firsts: Tensor, seconds: Tensor) -> Tensor:
        """The logit that each row's two sentences mean the same."""
        first, second = self._embed(firsts), self._embed(seconds)
        scores = self.attend(first) @ self.attend(second).mT
        summaries = [
            self._summary(firsts, first, scores, seconds, second),
            self._summary(seconds, second, scores.mT, firsts, first),
        ]
        logits: Tensor = self.classify(torch.cat(summaries, dim=1))[:, 0].float()
        return logits

    def _embed(self, tokens: Tensor) -> Tensor:
        words = self.vectors[tokens.masked_fill(tokens >= len(self.vectors), UNK)]
        places = torch.arange(tokens.shape[1], device=tokens.device)
        return words + sinusoids(places, words.shape[2])

    def _summary(
        self, tokens: Tensor, words: Tensor, scores: Tensor, other_tokens: Tensor, others: Tensor
    ) -> Tensor:
        aligned = (scores + padding_bias(other_tokens)[:, None]).softmax(2) @ others
        compared: Tensor = self.compare(torch.cat([words, aligned], dim=2))
        return (compared * (tokens != PAD)[..., None]).sum(1)


def _two_layers(inputs: int, size: int) -> nn.Module:
    return nn.Sequential(nn.Linear(inputs, size), nn.ReLU(), nn.Linear(size, size), nn.ReLU())
