"""The convolutional sequence model of Gehring et al. (2017), shaped as `fconv_iwslt_de_en`.

Tokens travel packed, one row each, so that no product is spent on padding. A convolution is then
a linear layer over each token's window of three.
"""

import math

import torch
from torch import Tensor, nn
from torch.nn import functional as F
from torch.nn.utils.parametrizations import weight_norm

from reword.models.copying import padding_bias
from reword.models.lstm import State, shift_right, sum_by_row
from reword.text.symbols import PAD

_KERNEL = 3
_HALF = math.sqrt(0.5)  # keeps the variance of a sum of two


class Packing:
    """Between [rows, positions, ...] and the real positions alone."""

    def __init__(self, real: Tensor) -> None:
        self.real = real
        self._places = real.flatten().nonzero()[:, 0]

    def pack(self, padded: Tensor) -> Tensor:
        return padded.flatten(0, 1).index_select(0, self._places)

    def unpack(self, packed: Tensor) -> Tensor:
        if len(packed) < self.real.numel():
            empty = packed.new_zeros(self.real.numel(), packed.shape[1])
            packed = empty.index_copy_(0, self._places, packed)
        return packed.view(*self.real.shape, -1)

    def windows(self, before: int) -> Tensor:
        """Each token's window as packed rows, counted from 1. Beyond a sentence's ends it is 0."""
        numbers = self.real.flatten().cumsum(0).view_as(self.real) * self.real
        return self.pack(F.pad(numbers, (before, _KERNEL - 1 - before)).unfold(1, _KERNEL, 1))


class Stack(nn.Module):
    """What the encoder and the decoder each have."""

    def __init__(self, words: int, max_length: int, size: int, layers: int, dropout: float) -> None:
        super().__init__()
        self.dropout = nn.Dropout(dropout)
        self.words, self.positions = nn.Embedding(words, size), nn.Embedding(max_length, size)
        for embedding in (self.words, self.positions):
            nn.init.normal_(embedding.weight, std=0.1)
        self.first, self.last = _linear(size, size, 1 - dropout), _linear(size, size)
        self.convolutions = nn.ModuleList(
            _linear(_KERNEL * size, 2 * size, 4 * (1 - dropout)) for _ in range(layers)
        )

    def embed(self, tokens: Tensor, positions: Tensor) -> Tensor:
        vectors: Tensor = self.dropout(self.words(tokens) + self.positions(positions))
        return vectors


class Conv2Seq(nn.Module):
    def __init__(
        self,
        vocabulary_size: int,
        max_length: int,
        size: int,
        encoder_layers: int,
        decoder_layers: int,
        dropout: float,
    ) -> None:
        super().__init__()
        self.encoder = Stack(vocabulary_size, max_length, size, encoder_layers, dropout)
        self.decoder = Stack(vocabulary_size, max_length, size, decoder_layers, dropout)
        self.to_query = nn.ModuleList(_linear(size, size) for _ in range(decoder_layers))
        self.from_context = nn.ModuleList(_linear(size, size) for _ in range(decoder_layers))
        self.to_logits = _linear(size, vocabulary_size, 1 - dropout)

    def start(self, sources: Tensor) -> State:
        """The source's keys, values and bias; the position; each layer's last two inputs."""
        keys, values, bias = self._encode(sources)
        past = keys.new_zeros(len(sources), (_KERNEL - 1) * keys.shape[2])
        return keys, values, bias, torch.zeros_like(sources[:, 0]), *[past] * len(self.to_query)

    def step(self, tokens: Tensor, state: State) -> tuple[Tensor, State]:
        """The next token's logits. Earlier positions are not computed again."""
        source, position, pasts = state[:3], state[3], list(state[4:])
        packing = Packing(torch.ones_like(tokens[:, None], dtype=torch.bool))
        embedded = self.decoder.embed(tokens, position)
        states = self.decoder.first(embedded)
        for layer, past in enumerate(pasts):
            window = torch.cat([past, self.decoder.dropout(states)], dim=1)
            pasts[layer] = window[:, states.shape[1] :]
            states = self._block(layer, states, window, embedded, source, packing)
        return self._logits(states), (*source, position + 1, *pasts)

    def forward(self, sources: Tensor, targets: Tensor) -> Tensor:
        """The logits at each real position of `targets`, in one teacher-forced pass."""
        source, packing = self._encode(sources), Packing(targets != PAD)
        embedded = _embed_all(self.decoder, shift_right(targets), packing)
        states, windows = self.decoder.first(embedded), packing.windows(_KERNEL - 1)
        for layer in range(len(self.to_query)):
            window = _gather(self.decoder.dropout(states), windows)
            states = self._block(layer, states, window, embedded, source, packing)
        return self._logits(states)

    def log_likelihood(self, sources: Tensor, targets: Tensor) -> Tensor:
        real = targets != PAD
        surprisals = F.cross_entropy(self(sources, targets), targets[real], reduction="none")
        return -sum_by_row(surprisals, real)

    def _encode(self, sources: Tensor) -> State:
        packing = Packing(sources != PAD)
        embedded = _embed_all(self.encoder, sources, packing)
        states, windows = self.encoder.first(embedded), packing.windows(_KERNEL // 2)
        for convolution in self.encoder.convolutions:
            gated = F.glu(convolution(_gather(self.encoder.dropout(states), windows)))
            states = (gated + states) * _HALF
        keys = self.encoder.last(states)
        if keys.requires_grad:
            # Each decoder layer sends it two gradients, through the keys and through the values.
            keys.register_hook(lambda gradient: gradient / (2 * len(self.to_query)))
        # A context grows with the root of its source's length, and is linear in the values.
        scale = _HALF * packing.real.sum(1).sqrt()[:, None, None]
        return packing.unpack(keys), packing.unpack(keys + embedded) * scale, padding_bias(sources)

    def _block(
        self,
        layer: int,
        states: Tensor,
        window: Tensor,
        embedded: Tensor,
        source: State,
        packing: Packing,
    ) -> Tensor:
        keys, values, bias = source
        gated = F.glu(self.decoder.convolutions[layer](window))
        queries = packing.unpack((self.to_query[layer](gated) + embedded) * _HALF)
        context = packing.pack((queries @ keys.mT + bias[:, None]).softmax(2) @ values)
        attended: Tensor = (self.from_context[layer](context) + gated) * _HALF
        return (attended + states) * _HALF

    def _logits(self, states: Tensor) -> Tensor:
        logits: Tensor = self.to_logits(self.decoder.dropout(self.decoder.last(states)))
        return logits


def _embed_all(stack: Stack, tokens: Tensor, packing: Packing) -> Tensor:
    return stack.embed(packing.pack(tokens), packing.pack(packing.real.cumsum(1) - 1))


def _gather(states: Tensor, windows: Tensor) -> Tensor:
    return F.pad(states, (0, 0, 1, 0)).index_select(0, windows.flatten()).view(len(windows), -1)


def _linear(inputs: int, outputs: int, gain: float = 1.0) -> nn.Module:
    layer = nn.Linear(inputs, outputs)
    nn.init.normal_(layer.weight, std=math.sqrt(gain / inputs))
    nn.init.zeros_(layer.bias)
    weight_norm(layer)
    return layer
