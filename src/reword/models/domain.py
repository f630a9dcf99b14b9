"""A target corpus's language model, as read by a network that has another vocabulary."""

import math

from torch import Tensor

from reword.models.copying import CopyingModel
from reword.models.language import LanguageModel
from reword.models.lstm import State
from reword.text.symbols import PAD, UNK


class DomainModel:
    """`ids` gives the language model's id for each of the network's, temporary ones included."""

    def __init__(self, model: LanguageModel, ids: Tensor) -> None:
        self._model, self._ids = model, ids
        # <unk> stands for many words, and each of them is far rarer than it is.
        self._rarity = (ids == UNK) * math.log(model.embedding.num_embeddings)

    def start(self, rows: int) -> State:
        return self._model.lstm.empty(rows)

    def step(self, tokens: Tensor, state: State) -> tuple[Tensor, State]:
        outputs, state = self._model.read(self._ids[tokens, None], state)
        return self._model.next_words(outputs[:, 0])[:, self._ids] - self._rarity, state

    def mean_log_prob(self, sentences: Tensor) -> Tensor:
        total = self._model.log_likelihood(self._ids[sentences]) - self._rarity[sentences].sum(1)
        return total / (sentences != PAD).sum(1)


class ShallowFusion:
    """Scores a word by a network's log probability plus `weight` times a language model's."""

    def __init__(self, network: CopyingModel, domain: DomainModel, weight: float) -> None:
        self._network, self._domain, self._weight = network, domain, weight
        self._parts = len(domain.start(0))

    def start(self, sources: Tensor) -> State:
        return *self._network.start(sources), *self._domain.start(len(sources))

    def step(self, tokens: Tensor, state: State) -> tuple[Tensor, State]:
        log_probs, own = self._network.step(tokens, state[: -self._parts])
        prior, domain = self._domain.step(tokens, state[-self._parts :])
        return log_probs + self._weight * prior[:, : log_probs.shape[1]], (*own, *domain)
