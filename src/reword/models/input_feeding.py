"""OpenNMT-py's default model with copying: attention with input feeding (Luong et al., 2015)."""

import torch
from torch import Tensor, nn
from torch.nn import functional as F

from reword.models.copying import CopyingModel, Mixture, generate_or_copy, padding_bias
from reword.models.lstm import Lstm, State
from reword.text.symbols import PAD


class InputFeeding(CopyingModel):
    def __init__(
        self, vocabulary_size: int, size: int, layers: int, dropout: float, bidirectional: bool
    ) -> None:
        super().__init__(vocabulary_size, size, copies=True)
        self.dropout = nn.Dropout(dropout)
        self.encoder = Lstm(
            size,
            size // (1 + bidirectional),
            layers,
            batch_first=True,
            dropout=dropout * (layers > 1),
            bidirectional=bidirectional,
        )
        self.cells = nn.ModuleList(
            nn.LSTMCell(size if layer else 2 * size, size) for layer in range(layers)
        )
        self.to_key = nn.Linear(size, size, bias=False)
        self.to_output = nn.Linear(2 * size, size, bias=False)
        self.to_gate = nn.Linear(size, 1)

    def start(self, sources: Tensor) -> State:
        """The source, its memory and keys, the last output, then the LSTM's state."""
        memory, ends = self.encoder.run_padded(self.embed(sources), (sources != PAD).sum(1))
        if self.encoder.bidirectional:
            ends = tuple(torch.cat(both, dim=1) for both in zip(ends[::2], ends[1::2], strict=True))
        return sources, memory, self.to_key(memory), torch.zeros_like(ends[0]), *ends

    def advance(self, tokens: Tensor, state: State) -> tuple[Mixture, State]:
        sources, memory, keys, output, *recurrent = state
        layers, bias = len(self.cells), padding_bias(sources)[:, None]
        outputs, attentions = [], []
        for word in self.embed(tokens).unbind(1):
            below = torch.cat([word, output], dim=1)
            for layer, cell in enumerate(self.cells):
                below = F.dropout(below, self.dropout.p, self.training and layer > 0)
                below, recurrent[layers + layer] = cell(below, recurrent[layer::layers])
                recurrent[layer] = below
            attention = (below[:, None] @ keys.mT + bias).softmax(2)
            both = torch.cat([(attention @ memory)[:, 0], below], dim=1)
            output = self.dropout(self.to_output(both).tanh())
            outputs.append(output)
            attentions.append(attention)
        features = torch.stack(outputs, dim=1)
        mixture = generate_or_copy(features, self.to_gate(features), torch.cat(attentions, dim=1))
        return mixture, (sources, memory, keys, output, *recurrent)
