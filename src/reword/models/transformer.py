"""A Transformer encoder-decoder that caches its keys, and Transformer+Copy."""

import math

import torch
from torch import Tensor, nn

from reword.models.copying import CopyingModel, Mixture, generate_or_copy, padding_bias
from reword.models.lstm import State


class Attention(nn.Module):
    """Unlike torch's, it can keep its keys and values from one token to the next."""

    def __init__(self, size: int, heads: int) -> None:
        super().__init__()
        self.heads = heads
        self.to_query, self.to_output = nn.Linear(size, size), nn.Linear(size, size)
        self.to_pairs = nn.Linear(size, 2 * size)

    def remember(self, inputs: Tensor) -> Tensor:
        """Keys and values, as [rows, 2, heads, positions, head size]."""
        pairs: Tensor = self.to_pairs(inputs).unflatten(2, (2, self.heads, -1))
        return pairs.permute(0, 2, 3, 1, 4)

    def forward(self, inputs: Tensor, pairs: Tensor, bias: Tensor) -> tuple[Tensor, Tensor]:
        """The result, and the weights averaged over heads. `bias` is [rows, queries, keys]."""
        queries = self.to_query(inputs).unflatten(2, (self.heads, -1)).transpose(1, 2)
        scores = queries @ pairs[:, 0].mT / math.sqrt(queries.shape[3])
        weights = (scores + bias[:, None]).softmax(3)
        return self.to_output((weights @ pairs[:, 1]).transpose(1, 2).flatten(2)), weights.mean(1)


class Block(nn.Module):
    def __init__(self, size: int, heads: int, dropout: float, reads_source: bool) -> None:
        super().__init__()
        self.own = Attention(size, heads)
        self.source = Attention(size, heads) if reads_source else None
        self.feed = nn.Sequential(nn.Linear(size, 4 * size), nn.ReLU(), nn.Linear(4 * size, size))
        self.norms = nn.ModuleList(nn.LayerNorm(size) for _ in range(2 + reads_source))
        self.dropout = nn.Dropout(dropout)

    def forward(
        self,
        inputs: Tensor,
        bias: Tensor,
        past: Tensor | None = None,
        source: tuple[Tensor, Tensor] | None = None,
    ) -> tuple[Tensor, Tensor, Tensor]:
        """The outputs, the last attention's weights, and `past` with these positions added."""
        normed = self.norms[0](inputs)
        pairs = self.own.remember(normed)
        if past is not None:
            pairs = torch.cat([past, pairs], dim=3)
        change, weights = self.own(normed, pairs, bias)
        inputs = inputs + self.dropout(change)
        if self.source and source:
            change, weights = self.source(self.norms[2](inputs), *source)
            inputs = inputs + self.dropout(change)
        return inputs + self.dropout(self.feed(self.norms[1](inputs))), weights, pairs


class Transformer(nn.Module):
    """It reads vectors with their positions, and a bias that says how visible each one is.

    With a `window`, self-attention sees only that many neighbouring tokens, its own included.
    """

    def __init__(
        self, size: int, layers: int, heads: int, dropout: float, window: int | None = None
    ) -> None:
        super().__init__()
        self.window = window or math.inf
        self.dropout = nn.Dropout(dropout)
        self.encoder = nn.ModuleList(Block(size, heads, dropout, False) for _ in range(layers))
        decoder = [Block(size, heads, dropout, True) for _ in range(layers)]
        self.decoder = nn.ModuleList(decoder)
        self._readers = [block.source for block in decoder if block.source]
        self.memory_norm, self.output_norm = nn.LayerNorm(size), nn.LayerNorm(size)

    @property
    def state_parts(self) -> int:
        return 2 + 2 * len(self.decoder)

    def encode(self, vectors: Tensor, positions: Tensor, bias: Tensor) -> State:
        """The biases of source and output, then each layer's keys and values for each."""
        places = torch.arange(vectors.shape[1], device=vectors.device)
        distance = (places[:, None] - places).abs()
        # Padding sees itself, or a window that holds nothing else would give NaN.
        visible = bias[:, None].where(2 * distance < self.window, -torch.inf).where(distance > 0, 0)
        states = self.dropout(vectors + sinusoids(positions, vectors.shape[2]))
        for block in self.encoder:
            states = block(states, visible)[0]
        memory = self.memory_norm(states)
        pairs = [reader.remember(memory) for reader in self._readers]
        return bias, bias[:, :0], *pairs, *(each[:, :, :, :0] for each in pairs)

    def decode(
        self, vectors: Tensor, positions: Tensor, bias: Tensor, state: State
    ) -> tuple[Tensor, Tensor, State]:
        """The outputs, the last layer's attention to the source, and the new state."""
        source_bias, bias = state[0], torch.cat([state[1], bias], dim=1)
        sources, pasts = state[2 : 2 + len(self.decoder)], list(state[2 + len(self.decoder) :])
        places = torch.arange(bias.shape[1], device=vectors.device)
        behind = places[-vectors.shape[1] :, None] - places
        visible = bias[:, None].where((behind >= 0) & (behind < self.window), -torch.inf)
        states = self.dropout(vectors + sinusoids(positions, vectors.shape[2]))
        for layer, block in enumerate(self.decoder):
            source = sources[layer], source_bias[:, None]
            states, attention, pasts[layer] = block(states, visible, pasts[layer], source)
        return self.output_norm(states), attention, (source_bias, bias, *sources, *pasts)


class CopyTransformer(CopyingModel):
    def __init__(
        self,
        vocabulary_size: int,
        size: int,
        layers: int,
        heads: int,
        dropout: float,
        window: int | None = None,
    ) -> None:
        super().__init__(vocabulary_size, size, copies=True)
        self.transformer = Transformer(size, layers, heads, dropout, window)
        self.to_gate = nn.Linear(size, 1)

    def start(self, sources: Tensor) -> State:
        places = torch.arange(sources.shape[1], device=sources.device)[None]
        return sources, *self.transformer.encode(self.embed(sources), places, padding_bias(sources))

    def advance(self, tokens: Tensor, state: State) -> tuple[Mixture, State]:
        written = state[2].shape[1]
        places = written + torch.arange(tokens.shape[1], device=tokens.device)[None]
        visible = torch.zeros_like(tokens, dtype=torch.float)
        outputs, attention, after = self.transformer.decode(
            self.embed(tokens), places, visible, state[1:]
        )
        return generate_or_copy(outputs, self.to_gate(outputs), attention), (state[0], *after)


def sinusoids(positions: Tensor, size: int) -> Tensor:
    """Vaswani et al.'s encoding, which is defined between whole positions too."""
    rates = 10_000 ** -(torch.arange(0, size, 2, device=positions.device) / size)
    angles = positions[..., None] * rates
    return torch.cat([angles.sin(), angles.cos()], dim=-1)[..., :size]
