"""VAE-SVG-eq (Gupta et al., 2018): a VAE of the paraphrase, conditioned on its source."""

import torch
from torch import Tensor, nn
from torch.nn import functional as F

from reword.models.lstm import Lstm, State, shift_right, sum_by_row
from reword.models.vae import draw, kl_from_prior
from reword.text.symbols import PAD

_LAYERS = 2  # of the highway, and of the decoder


class PairVae(nn.Module):
    """Only `elbo_terms` reads a target. Generation draws its code from the prior."""

    vectors: Tensor

    def __init__(
        self, vocabulary_size: int, word_size: int, size: int, latent_size: int, dropout: float
    ) -> None:
        super().__init__()
        self.register_buffer("vectors", torch.zeros(vocabulary_size, word_size))
        self.dropout, self.latent_size = nn.Dropout(dropout), latent_size
        self.highway = nn.ModuleList(nn.Linear(word_size, 2 * word_size) for _ in range(_LAYERS))
        self.source_reader, self.target_reader, self.encoder = (
            Lstm(word_size, size, batch_first=True, bidirectional=True) for _ in range(3)
        )
        self.to_posterior = nn.Linear(4 * size, 2 * latent_size)
        self.to_state = nn.Linear(4 * size, 2 * _LAYERS * size)
        self.decoder = Lstm(word_size + latent_size, size, _LAYERS, batch_first=True)
        self.to_logits = nn.Linear(size, vocabulary_size)

    def start(self, sources: Tensor) -> State:
        latent = torch.randn(len(sources), self.latent_size, device=sources.device)
        return latent, *self._unfold(self._embed(sources), sources)

    def step(self, tokens: Tensor, state: State) -> tuple[Tensor, State]:
        outputs, after = self._decode(tokens[:, None], state[0], state[1:])
        return self.to_logits(outputs[:, 0]), (state[0], *after)

    def elbo_terms(self, sources: Tensor, targets: Tensor) -> tuple[Tensor, Tensor]:
        """Each pair's reconstruction loss and KL divergence, in nats."""
        words, real = self._embed(sources), targets != PAD
        _, read = self.source_reader.run_padded(words, (sources != PAD).sum(1))
        _, read = self.target_reader.run_padded(self._embed(targets), real.sum(1), read)
        posterior = self.to_posterior(torch.cat(read, dim=1)).float().chunk(2, dim=1)
        state = self._unfold(words, sources)
        outputs, _ = self._decode(shift_right(targets), draw(*posterior), state)
        surprisals = F.cross_entropy(self.to_logits(outputs[real]), targets[real], reduction="none")
        return sum_by_row(surprisals, real), kl_from_prior(*posterior).sum(1)

    def log_likelihood(self, sources: Tensor, targets: Tensor) -> Tensor:
        """A lower bound on it."""
        return -torch.add(*self.elbo_terms(sources, targets))

    def _embed(self, tokens: Tensor) -> Tensor:
        words = self.vectors[tokens] * self.vectors.shape[1] ** 0.5
        for layer in self.highway:
            change, gate = layer(words).float().chunk(2, dim=2)
            words = words.lerp(change.relu(), gate.sigmoid())
        dropped: Tensor = self.dropout(words)
        return dropped

    def _unfold(self, words: Tensor, sources: Tensor) -> State:
        _, read = self.encoder.run_padded(words, (sources != PAD).sum(1))
        return tuple(self.to_state(torch.cat(read, dim=1)).chunk(2 * _LAYERS, dim=1))

    def _decode(self, tokens: Tensor, latent: Tensor, state: State) -> tuple[Tensor, State]:
        codes = latent[:, None].expand(-1, tokens.shape[1], -1)
        return self.decoder.run(torch.cat([self._embed(tokens), codes], dim=2), state)
