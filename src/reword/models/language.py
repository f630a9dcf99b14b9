"""A word-level LSTM language model, and the set of models that edit-based search needs."""

import torch
from torch import Tensor, nn

from reword.models.lstm import Lstm, State, shift_right, sum_by_row, trim
from reword.text.symbols import PAD

_COMMON_WORDS = 1000


class LanguageModel(nn.Module):
    def __init__(self, vocabulary_size: int, size: int, layers: int) -> None:
        super().__init__()
        self.embedding = nn.Embedding(vocabulary_size, size)
        self.lstm = Lstm(size, size, layers, batch_first=True)
        # Exact probabilities, but that of a common word costs no product with the rare ones.
        common = min(_COMMON_WORDS, vocabulary_size // 2)
        self.softmax = nn.AdaptiveLogSoftmaxWithLoss(
            size, vocabulary_size, [common], div_value=min(4, size), head_bias=True
        )

    def read(self, tokens: Tensor, state: State | None = None) -> tuple[Tensor, State]:
        return self.lstm.run(self.embedding(tokens), state)

    def read_padded(self, tokens: Tensor) -> tuple[Tensor, State]:
        """The output at each position, and the state after each row's last word."""
        return self.lstm.run_padded(self.embedding(tokens), (tokens != PAD).sum(1))

    def log_likelihood(self, sentences: Tensor) -> Tensor:
        sentences = trim(sentences)
        return self.log_probs_of(sentences, self.read(shift_right(sentences))[0])

    def log_probs_of(self, targets: Tensor, outputs: Tensor) -> Tensor:
        """Each row's summed log probability of `targets`, given the outputs that predict them."""
        real = targets != PAD
        with torch.autocast(outputs.device.type, enabled=False):
            log_probs: Tensor = self.softmax(outputs[real].float(), targets[real]).output
        return sum_by_row(log_probs, real)

    def next_words(self, outputs: Tensor) -> Tensor:
        """The log probability of every word, after each row of `outputs`."""
        with torch.autocast(outputs.device.type, enabled=False):
            return self.softmax.log_prob(outputs.float())


class CorpusModels(nn.Module):
    """Language models that read forwards and backwards, and a unit vector for each word."""

    vectors: Tensor

    def __init__(self, vocabulary_size: int, size: int, layers: int, vector_size: int) -> None:
        super().__init__()
        self.forwards = LanguageModel(vocabulary_size, size, layers)
        self.backwards = LanguageModel(vocabulary_size, size, layers)
        self.register_buffer("vectors", torch.zeros(vocabulary_size, vector_size))
