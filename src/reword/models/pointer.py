"""The pointer-generator (See et al., 2017), and its multi-task form (Domhan and Hieber, 2017)."""

import torch
from torch import Tensor, nn
from torch.nn import functional as F

from reword.models.copying import CopyingModel, Mixture, generate_or_copy, padding_bias
from reword.models.lstm import Lstm, State, shift_right
from reword.text.symbols import PAD


class PointerGenerator(CopyingModel):
    """With `multi_task`, the decoder has a lower layer that is a language model of its own."""

    def __init__(
        self,
        vocabulary_size: int,
        word_size: int,
        size: int,
        dropout: float,
        copies: bool,
        multi_task: bool,
    ) -> None:
        super().__init__(vocabulary_size, word_size, copies)
        self.dropout = nn.Dropout(dropout)
        self.encoder = Lstm(word_size, size, batch_first=True, bidirectional=True)
        self.to_memory = nn.Linear(2 * size, size)
        self.to_state = nn.Linear(2 * size, 2 * size)
        self.language = Lstm(word_size, size, batch_first=True) if multi_task else None
        self.to_next_word = nn.Linear(size, word_size) if multi_task else None
        self.decoder = Lstm(word_size + size * multi_task, size, batch_first=True)
        self.to_key = nn.Linear(size, word_size)
        self.to_query = nn.Linear(size, word_size, bias=False)
        self.to_energy = nn.Linear(word_size, 1, bias=False)
        self.to_features = nn.Linear(2 * size, word_size)
        self.to_gate = nn.Linear(2 * size + word_size, 1)

    def start(self, sources: Tensor) -> State:
        words, lengths = self.dropout(self.embed(sources)), (sources != PAD).sum(1)
        outputs, ends = self.encoder.run_padded(words, lengths)
        memory = self.to_memory(outputs)
        hidden, cell = self.to_state(torch.cat(ends[:2], dim=1)).chunk(2, dim=1)
        # The language layer starts empty, so that it never sees the source.
        empty = torch.zeros_like(cell)
        return sources, memory, self.to_key(memory), hidden.tanh(), cell, empty, empty

    def advance(self, tokens: Tensor, state: State) -> tuple[Mixture, State]:
        sources, memory, keys = state[:3]
        upper, lower = state[3:5], state[5:]
        words = inputs = self.dropout(self.embed(tokens))
        if self.language is not None:
            below, lower = self.language.run(words, lower)
            inputs = torch.cat([words, self.dropout(below)], dim=2)
        outputs, upper = self.decoder.run(inputs, upper)
        energies = self.to_energy((keys[:, None] + self.to_query(outputs)[:, :, None]).tanh())
        attention = (energies[..., 0] + padding_bias(sources)[:, None]).softmax(2)
        both = self.dropout(torch.cat([outputs, attention @ memory], dim=2))
        gate = self.to_gate(torch.cat([both, words], dim=2)) if self.copies else None
        mixture = generate_or_copy(self.to_features(both), gate, attention)
        return mixture, (sources, memory, keys, *upper, *lower)

    def language_loss(self, sentences: Tensor) -> Tensor:
        """The lower layer's mean surprisal at unpaired sentences."""
        assert self.language is not None
        assert self.to_next_word is not None
        outputs, _ = self.language(self.dropout(self.embed(shift_right(sentences))))
        real = sentences != PAD
        logits = self.logits(self.to_next_word(self.dropout(outputs[real])))
        return F.cross_entropy(logits, self.known(sentences[real]))
