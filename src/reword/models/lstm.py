"""The LSTM encoder-decoder of PUP's policy, and the parts that its VAE shares."""

import torch
from torch import Tensor, nn
from torch.nn import functional as F

from reword.text.symbols import PAD, SOS

# What a decoder carries from token to token. Each tensor has one row for each sentence.
State = tuple[Tensor, ...]

_FORGET_BIAS = 3.0


def make_lstm(input_size: int, size: int, layers: int, dropout: float) -> nn.LSTM:
    """An LSTM whose forget gates start open, so that a sentence survives in its cells."""
    lstm = nn.LSTM(input_size, size, layers, batch_first=True, dropout=dropout * (layers > 1))
    for name, bias in lstm.named_parameters():
        if name.startswith("bias_hh"):
            nn.init.constant_(bias[size : 2 * size], _FORGET_BIAS)
    return lstm


class WordDecoder(nn.Module):
    """An LSTM over words. Its state is hidden, cell, and a context that joins every input."""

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
        embedded: Tensor = self.embedding(tokens) * self.embedding.embedding_dim**0.5
        return embedded

    def step(self, tokens: Tensor, state: State) -> tuple[Tensor, State]:
        """The logits of each row's next token, and the state after reading `tokens`."""
        outputs, state = self._read(tokens[:, None], state)
        return self._logits(outputs[:, 0]), state

    def log_likelihood(self, inputs: Tensor, targets: Tensor, state: State) -> Tensor:
        """Each row's summed log probability of `targets`, in one teacher-forced pass."""
        real = targets != PAD
        width = int(real.sum(1).max())
        real, targets = real[:, :width], targets[:, :width]
        outputs, _ = self._read(inputs[:, :width], state)
        # The vocabulary projection is the dearest product, so padding stays out of it.
        losses = F.cross_entropy(self._logits(outputs[real]), targets[real], reduction="none")
        return -losses.new_zeros(real.shape).masked_scatter(real, losses).sum(1)

    def _read(self, tokens: Tensor, state: State) -> tuple[Tensor, State]:
        hidden, cell, context = state
        contexts = context[:, None].expand(-1, tokens.shape[1], -1)
        outputs, (hidden, cell) = self.lstm(
            torch.cat([self.embed(tokens), contexts], dim=2),
            (hidden.transpose(0, 1).contiguous(), cell.transpose(0, 1).contiguous()),
        )
        return outputs, (hidden.transpose(0, 1), cell.transpose(0, 1), context)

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
        return hidden.transpose(0, 1), cell.transpose(0, 1), hidden.new_empty(len(sources), 0)


def shift_right(targets: Tensor) -> Tensor:
    """The decoder's inputs when it is fed `targets` themselves."""
    return F.pad(targets[:, :-1], (1, 0), value=SOS)
