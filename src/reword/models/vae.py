"""A sentence VAE (Bowman et al., 2016)."""

import torch
from torch import Tensor, nn
from torch.nn import functional as F

from reword.models.lstm import State, WordDecoder, make_lstm
from reword.text.symbols import PAD


class SentenceVae(nn.Module):
    def __init__(self, vocabulary_size: int, size: int, layers: int, latent_size: int) -> None:
        super().__init__()
        self.encoder = make_lstm(size, size, layers, dropout=0)
        self.to_posterior = nn.Linear(2 * size, 2 * latent_size)
        self.to_hidden = nn.Linear(latent_size, 2 * layers * size)
        self.decoder = WordDecoder(vocabulary_size, size, layers, 0, context_size=latent_size)
        # A narrow posterior at first, or its noise drowns the code before the decoder reads it.
        nn.init.constant_(self.to_posterior.bias[latent_size:], -4.0)

    def posterior(self, sources: Tensor) -> tuple[Tensor, Tensor]:
        """The mean and log variance of each sentence's latent code."""
        embedded = self.decoder.embed(sources.flip(1))
        outputs, _ = self.encoder(embedded)
        # The bag of words hands rare words to the code directly, without crossing the LSTM.
        bag = embedded.sum(1) / (sources != PAD).sum(1, keepdim=True).sqrt()
        summary = torch.cat([outputs[:, -1], bag], dim=1)
        mean, spread = self.to_posterior(summary).float().chunk(2, dim=1)
        # A variance above the prior's never helps, and it can overflow while the KL weight is low.
        return mean, F.logsigmoid(spread)

    def unfold(self, latent: Tensor) -> State:
        lstm = self.decoder.lstm
        hidden, cell = self.to_hidden(latent).view(len(latent), 2, lstm.num_layers, -1).unbind(1)
        return *hidden.tanh().unbind(1), *cell.unbind(1), latent

    def start(self, sources: Tensor) -> State:
        """The decoder's first state, from one draw of each source's posterior."""
        return self.unfold(draw(*self.posterior(sources)))


def draw(mean: Tensor, log_variance: Tensor) -> Tensor:
    return mean + torch.randn_like(mean) * (log_variance / 2).exp()


def kl_from_prior(mean: Tensor, log_variance: Tensor) -> Tensor:
    """Nats for each sentence and latent dimension, against the standard normal."""
    return (mean.square() + log_variance.exp() - log_variance - 1) / 2
