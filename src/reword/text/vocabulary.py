"""Between words and padded tensors of ids."""

from collections.abc import Sequence
from dataclasses import dataclass

import torch
from torch import Tensor

from reword.text.symbols import EOS, PAD, UNK
from reword.text.words import from_words


@dataclass(frozen=True)
class Vocabulary:
    words: list[str]
    max_length: int

    def __len__(self) -> int:
        return len(self.words)

    def encode(self, sentences: Sequence[Sequence[str]]) -> Tensor:
        """Rows of `max_length` ids: the words, then EOS if there is room, then padding."""
        ids = {word: index for index, word in enumerate(self.words)}
        ending = [EOS] + [PAD] * self.max_length
        rows = [
            ([ids.get(word, UNK) for word in sentence] + ending)[: self.max_length]
            for sentence in sentences
        ]
        return torch.tensor(rows, dtype=torch.long).view(-1, self.max_length)

    def decode(self, rows: Tensor) -> list[str]:
        return [
            from_words(self.words[index] for index in row if index not in (EOS, PAD))
            for row in rows.tolist()
        ]
