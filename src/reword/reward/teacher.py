"""The full-size reward, for paraphrases of training sentences that are given as token ids."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from typing import NamedTuple

import torch
from torch import Tensor

from reword.corpora.corpus import Corpus
from reword.progress import in_chunks
from reword.reward.corpus_vectors import CHUNK, CorpusVectors
from reword.reward.paraphrase import Reward
from reword.text.vocabulary import Vocabulary


class Lessons(NamedTuple):
    """Paraphrases of the training sentences numbered `sources`, and what the teacher saw."""

    sources: Tensor
    tokens: Tensor
    vectors: Tensor
    fluency: Tensor
    rewards: Tensor


def join(parts: Iterable[Lessons]) -> Lessons:
    return Lessons(*map(torch.cat, zip(*parts, strict=True)))


@dataclass(frozen=True)
class Teacher:
    reward: Reward
    corpus: Corpus
    vectors: CorpusVectors

    @property
    def vocabulary(self) -> Vocabulary:
        return Vocabulary(self.corpus.vocabulary, self.corpus.max_length)

    def __call__(self, sources: Tensor, tokens: Tensor) -> Tensor:
        return self.mark(sources, tokens).rewards.to(tokens.device)

    def mark(self, sources: Tensor, tokens: Tensor) -> Lessons:
        sources, outputs = sources.cpu(), self.vocabulary.decode(tokens)
        texts = [self.corpus.train[index] for index in sources.tolist()]
        reading = self.reward.read(outputs)
        rewards = self.reward(texts, self.vectors.sentences[sources].float(), outputs, reading)
        vectors = reading.vectors.half()
        return Lessons(sources, tokens.cpu(), vectors, reading.fluency, rewards.reward)

    def mark_all(self, sources: Tensor, write: Callable[[Tensor], Tensor]) -> Lessons:
        """Have `write` paraphrase the numbered sentences, a chunk at a time, and mark them."""
        chunks = (sources[chunk] for chunk in in_chunks(sources, CHUNK, "score"))
        return join(self.mark(chunk, write(chunk)) for chunk in chunks)
