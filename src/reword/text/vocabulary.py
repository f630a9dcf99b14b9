"""Between words and padded tensors of ids."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import repeat

import torch
from torch import Tensor

from reword.text.symbols import EOS, PAD, UNK
from reword.text.words import from_words

Words = Sequence[str]


@dataclass(frozen=True)
class Vocabulary:
    words: list[str]
    max_length: int

    def __len__(self) -> int:
        return len(self.words)

    @cached_property
    def ids(self) -> dict[str, int]:
        return {word: index for index, word in enumerate(self.words)}

    def number(self, sentence: Words, source: Words = ()) -> list[int]:
        """The ids of at most `max_length` words.

        An unknown word that is in `source` gets a temporary id: the vocabulary's size plus its
        position there. Any other is UNK.
        """
        source = source[: self.max_length]
        return [
            self.ids.get(word, len(self) + source.index(word) if word in source else UNK)
            for word in sentence[: self.max_length]
        ]

    def look_up(self, ids: Iterable[int], source: Words = ()) -> list[str]:
        return [
            self.words[index] if index < len(self) else source[index - len(self)]
            for index in ids
            if index not in (EOS, PAD)
        ]

    def spell(self, ids: Iterable[int], source: Words = ()) -> str:
        return from_words(self.look_up(ids, source))

    def encode(self, sentences: Sequence[Words], sources: Sequence[Words] | None = None) -> Tensor:
        """Rows of `max_length` ids: the words, then EOS if there is room, then padding."""
        ending = [EOS] + [PAD] * self.max_length
        numbered = map(self.number, sentences, sources or repeat(()))
        rows = [(ids + ending)[: self.max_length] for ids in numbered]
        return torch.tensor(rows, dtype=torch.long).view(-1, self.max_length)

    def tokens(self, rows: Tensor, sources: Sequence[Words] | None = None) -> list[list[str]]:
        return list(map(self.look_up, rows.tolist(), sources or repeat(())))

    def decode(self, rows: Tensor, sources: Sequence[Words] | None = None) -> list[str]:
        return list(map(from_words, self.tokens(rows, sources)))
