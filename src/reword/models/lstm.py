"""The LSTM encoder-decoder of PUP's policy, and the parts that its VAE shares."""

import math
from typing import Any

import torch
from torch import Tensor, nn
from torch.nn import functional as F
from torch.nn.utils.rnn import pack_padded_sequence, pad_packed_sequence

from reword.models.softmax import chosen_log_probs
from reword.text.symbols import PAD, SOS

# What a decoder carries from token to token. Each tensor has one row for each sentence.
State = tuple[Tensor, ...]

_FORGET_BIAS = 3.0


class Lstm(nn.LSTM):
    def forward(self, inputs: Any, state: Any = None) -> Any:
        if not inputs.data.is_cuda:
            return super().forward(inputs, state)
        # Autocast gives cuDNN fp16 even when asked for bf16, and small gradients vanish in it.
        with torch.autocast("cuda", enabled=False):
            return super().forward(inputs.float(), state and (state[0].float(), state[1].float()))

    def empty(self, rows: int) -> State:
        return (next(self.parameters()).new_zeros(rows, self.hidden_size),) * 2 * self.num_layers

    def run_padded(
        self, inputs: Tensor, lengths: Tensor, state: State | None = None
    ) -> tuple[Tensor, State]:
        """As `run`, but each row ends at its own length."""
        packed = pack_padded_sequence(inputs, lengths.cpu(), True, enforce_sorted=False)
        outputs, (hidden, cell) = self(packed, state and torch.stack(state).chunk(2))
        return pad_packed_sequence(outputs, True, 0, inputs.shape[1])[0], (*hidden, *cell)

    def run(self, inputs: Tensor, state: State | None = None) -> tuple[Tensor, State]:
        """The outputs, and the state after them: each layer's hidden state, then the cells."""
        outputs, (hidden, cell) = self(inputs, state and torch.stack(state).chunk(2))
        return outputs, (*hidden, *cell)


def make_lstm(input_size: int, size: int, layers: int, dropout: float) -> Lstm:
    """An LSTM whose forget gates start open, so that a sentence survives in its cells."""
    lstm = Lstm(input_size, size, layers, batch_first=True, dropout=dropout * (layers > 1))
    for name, bias in lstm.named_parameters():
        if name.startswith("bias_hh"):
            nn.init.constant_(bias[size : 2 * size], _FORGET_BIAS)
    return lstm


class WordDecoder(nn.Module):
    """An LSTM over words.

    Its state is each layer's hidden state, each layer's cell, and a context that joins every input.
    """

    def __init__(
        self, vocabulary_size: int, size: int, layers: int, dropout: float, context_size: int = 0
    ) -> None:
        super().__init__()
        self.embedding = nn.Embedding(vocabulary_size, size, padding_idx=PAD)
        with torch.no_grad():
            self.embedding.weight.mul_(size**-0.5)
        self.lstm = make_lstm(size + context_size, size, layers, dropout)
        self.bias = nn.Parameter(torch.zeros(vocabulary_size))

    def embed(self, tokens: Tensor) -> Tensor:
        # A sparse gradient spares a CPU from filling a whole table for every position.
        vectors = F.embedding(tokens, self.embedding.weight, PAD, sparse=tokens.is_cpu)
        return vectors * math.sqrt(self.embedding.embedding_dim)

    def step(self, tokens: Tensor, state: State) -> tuple[Tensor, State]:
        """The logits of each row's next token, and the state after reading `tokens`."""
        layers, after = self.lstm.num_layers, list(state)
        below = torch.cat([self.embed(tokens), state[-1]], dim=1)
        # Cell by cell: nn.LSTM would rearrange all of its weights for this one position.
        for layer, weights in enumerate(self.lstm.all_weights):
            below = F.dropout(below, self.lstm.dropout, self.training and layer > 0)
            below, cell = torch.lstm_cell(below, (state[layer], state[layers + layer]), *weights)
            after[layer], after[layers + layer] = below, cell
        return self._logits(below), tuple(after)

    def log_likelihood(self, inputs: Tensor, targets: Tensor, state: State) -> Tensor:
        """Each row's summed log probability of `targets`, in one teacher-forced pass."""
        real = targets != PAD
        width = int(real.sum(1).max())
        real, words = real[:, :width], targets[real]
        contexts = state[-1][:, None].expand(-1, width, -1)
        words_read = torch.cat([self.embed(inputs[:, :width]), contexts], dim=2)
        outputs, _ = self.lstm.run(words_read, state[:-1])
        # The vocabulary projection is the dearest product, so padding stays out of it.
        logits = self._logits(outputs[real])
        rows = torch.arange(len(words), device=words.device)
        probabilities = logits.detach().softmax(1, dtype=torch.float32)
        log_probs = chosen_log_probs(logits, probabilities, rows, words)
        return sum_by_row(log_probs, real)

    def _logits(self, outputs: Tensor) -> Tensor:
        # Reading and writing share their word vectors, so a word that is read can be written.
        return F.linear(outputs, self.embedding.weight, self.bias)


class Seq2Seq(nn.Module):
    """PUP's policy: the decoder starts from the encoder's last state, with no attention."""

    def __init__(self, vocabulary_size: int, size: int, layers: int, dropout: float) -> None:
        super().__init__()
        self.encoder = make_lstm(size, size, layers, dropout)
        self.decoder = WordDecoder(vocabulary_size, size, layers, dropout)

    def start(self, sources: Tensor) -> State:
        # Read backwards: padding comes first, and the first word ends up nearest the decoder.
        _, (hidden, cell) = self.encoder(self.decoder.embed(sources.flip(1)))
        return *hidden, *cell, hidden.new_empty(len(sources), 0)


def sum_by_row(values: Tensor, real: Tensor) -> Tensor:
    """`values` has an entry for each position that is `real`."""
    return values.new_zeros(real.shape).masked_scatter(real, values).sum(1)


def lengths_of(sentences: Tensor) -> Tensor:
    return (sentences != PAD).sum(1).cpu()


def trim(sentences: Tensor) -> Tensor:
    """Without the columns that hold only padding."""
    return sentences[:, : int(lengths_of(sentences).max())]


def shift_right(targets: Tensor) -> Tensor:
    """The decoder's inputs when it is fed `targets` themselves."""
    return F.pad(targets[:, :-1], (1, 0), value=SOS)
