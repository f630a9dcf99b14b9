"""A small network over the policy's own token ids that imitates both of the reward's scorers."""

from typing import NamedTuple

import torch
from torch import Tensor, nn
from torch.nn import functional as F

from reword.models.lstm import Lstm
from reword.text.symbols import PAD

# Fluency is guessed as a distribution over this many evenly spaced levels from 0 to 1.
FLUENCY_LEVELS = 21


class Guess(NamedTuple):
    vectors: Tensor
    similarity: Tensor
    similarity_spread: Tensor  # the standard deviation of its error
    fluency_logits: Tensor


class Student(nn.Module):
    """A sentence's vector is a weighted mean of word vectors; an LSTM weighs and corrects them."""

    def __init__(self, vocabulary_size: int, size: int, layers: int, vector_size: int) -> None:
        super().__init__()
        self.meanings = nn.Embedding(vocabulary_size, vector_size)
        self.embedding = nn.Embedding(vocabulary_size, size)
        self.dropout = nn.Dropout(0.1)
        self.lstm = Lstm(size, size, layers, batch_first=True, bidirectional=True)
        self.weigh = nn.Linear(2 * size, 1)
        self.correct = _two_layers(vector_size + 2 * size, 4 * size, vector_size)
        self.to_fluency = _two_layers(2 * size, size, FLUENCY_LEVELS)
        self.calibrate = _two_layers(3, 32, 2)

    @torch.no_grad()
    def start_from(self, word_vectors: Tensor, policy_embedding: Tensor) -> None:
        """Begin with the teacher's vector of each word, and with the policy's grasp of grammar."""
        word_vectors = word_vectors.float()
        self.meanings.weight.copy_(word_vectors - word_vectors.mean(0))
        centred = policy_embedding - policy_embedding.mean(0)
        components = torch.linalg.svd(centred, full_matrices=False).U[:, : self.lstm.input_size]
        self.embedding.weight[:, : components.shape[1]] = components / components.std()

    def forward(self, tokens: Tensor, source_vectors: Tensor, diversity: Tensor) -> Guess:
        states, _ = self.lstm(self.dropout(self.embedding(tokens)))
        padding = (tokens == PAD)[..., None]
        summary = states.masked_fill(padding, -1).amax(1)
        weights = self.weigh(states)[..., 0].float().exp().masked_fill(padding[..., 0], 0)
        mean = F.embedding_bag(
            tokens, self.meanings.weight, mode="sum", per_sample_weights=F.normalize(weights)
        )
        vectors = mean + self.correct(torch.cat([mean, summary], dim=1))
        vectors = F.normalize(vectors.float())
        cosine = (vectors * source_vectors).sum(1)
        # The cosine runs low when the source shares words whose vectors were learnt badly.
        clues = torch.stack([cosine, diversity, (~padding).float().mean((1, 2))], dim=1)
        shift, spread = self.calibrate(clues).float().unbind(1)
        is_copy = diversity == 0
        return Guess(
            vectors,
            (cosine + shift).masked_fill(is_copy, 1),
            (F.softplus(spread) / 10).masked_fill(is_copy, 0),
            self.to_fluency(self.dropout(summary)).float(),
        )


def _two_layers(inputs: int, hidden: int, outputs: int) -> nn.Sequential:
    return nn.Sequential(nn.Linear(inputs, hidden), nn.GELU(), nn.Linear(hidden, outputs))
