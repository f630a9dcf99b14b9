"""The decomposable paraphrase generator (Li et al., 2019).

A separator gives each token a level z: 0 in a phrase, 1 in the sentence's template. One
Transformer rewrites phrases and another the template, and an aggregator mixes their next words.
"""

from typing import NamedTuple

import torch
from torch import Tensor, nn
from torch.nn import functional as F

from reword.models.copying import Mixture, padding_bias
from reword.models.lstm import Lstm, State
from reword.models.transformer import CopyTransformer, Transformer

# The logit of a token that the separator has ruled out. It is finite, so that a sentence with no
# template token still has something to attend to.
_RULED_OUT = -30.0


class Reading(NamedTuple):
    mixture: Mixture
    level_logits: Tensor  # the aggregator's, for each next word
    state: State


class Dnpg(CopyTransformer):
    """The Transformer that it inherits is the phrase level's, which alone can copy."""

    def __init__(
        self,
        vocabulary_size: int,
        size: int,
        layers: int,
        heads: int,
        dropout: float,
        window: int,
        temperature: float,
    ) -> None:
        super().__init__(vocabulary_size, size, layers, heads, dropout, window)
        self.temperature = temperature
        self.template = Transformer(size, layers, heads, dropout)
        self.separator = Labeller(size, size // 2, layers=2)
        self.aggregator = Labeller(2 * size, size // 2, layers=1)

    def start(self, sources: Tensor) -> State:
        """The states of the phrase level, the template, the separator and the aggregator."""
        words = self.embed(sources)
        visible = self._log_template(self.separator(words)[0])
        places = visible.exp().cumsum(1)
        return (
            *super().start(sources),
            *self.template.encode(words, places, visible + padding_bias(sources)),
            *self.separator.lstm.empty(len(sources)),
            *self.aggregator.lstm.empty(len(sources)),
        )

    def advance(self, tokens: Tensor, state: State) -> tuple[Mixture, State]:
        reading = self.read(tokens, state)
        return reading.mixture, reading.state

    def read(self, tokens: Tensor, state: State) -> Reading:
        parts = self.template.state_parts
        phrases, template = state[: 1 + parts], state[1 + parts : 1 + 2 * parts]
        separator, aggregator = state[1 + 2 * parts : -2], state[-2:]
        phrase, phrases = super().advance(tokens, phrases)

        words = self.embed(tokens)
        logits, separator = self.separator(words, separator)
        visible = self._log_template(logits)
        places = template[1].exp().sum(1, keepdim=True) + visible.exp().cumsum(1)
        outputs, _, template = self.template.decode(words, places, visible, template)

        features = torch.cat([phrase.features, outputs[:, :, None]], dim=2)
        level_logits, aggregator = self.aggregator(features.flatten(2), aggregator)
        in_phrase, in_template = level_logits.softmax(2).split(1, dim=2)
        weights = torch.cat([in_phrase * phrase.weights, in_template], dim=2)
        mixture = Mixture(features, weights, in_phrase * phrase.copying)
        return Reading(mixture, level_logits, (*phrases, *template, *separator, *aggregator))

    def _log_template(self, logits: Tensor) -> Tensor:
        """The log of z: a Gumbel-softmax draw in training, and the likelier level otherwise."""
        odds = logits[..., 1] - logits[..., 0]
        if not self.training:
            return (odds <= 0) * _RULED_OUT
        # The difference of two Gumbel draws is logistic.
        return F.logsigmoid((odds + torch.rand_like(odds).logit(1e-6)) / self.temperature)


class Labeller(nn.Module):
    """An LSTM that gives each position the logits of the two levels, from what precedes it."""

    def __init__(self, input_size: int, size: int, layers: int) -> None:
        super().__init__()
        self.lstm = Lstm(input_size, size, layers, batch_first=True)
        self.to_logits = nn.Linear(size, 2)

    def forward(self, inputs: Tensor, state: State | None = None) -> tuple[Tensor, State]:
        outputs, state = self.lstm.run(inputs, state)
        return self.to_logits(outputs).float(), state
