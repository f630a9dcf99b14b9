"""Objectives on labelled pairs, and those that draw a model towards a target corpus."""

import math
from typing import NamedTuple, Protocol

import torch
from torch import Tensor
from torch.nn import functional as F

from reword.models.copying import CopyingModel
from reword.models.dnpg import Dnpg
from reword.models.domain import DomainModel
from reword.models.lstm import lengths_of, shift_right, trim
from reword.models.pair_vae import PairVae
from reword.models.pointer import PointerGenerator
from reword.text.alignment import align
from reword.text.symbols import PAD, SPECIALS, UNK
from reword.training.actor import act
from reword.training.loop import Batch, Objective
from reword.training.progressive import sample_means
from reword.training.record import Measures


class Pairs(NamedTuple):
    sources: Tensor
    targets: Tensor

    def take(self, rows: Tensor) -> tuple[Tensor, Tensor]:
        return trim(self.sources[rows]), trim(self.targets[rows])

    @property
    def lengths(self) -> Tensor:
        return lengths_of(self.sources).maximum(lengths_of(self.targets))

    def word_vectors(self, words: int, size: int) -> Tensor:
        """Learnt from both sides, in place of GloVe."""
        from reword.text.word_vectors import word_vectors

        sentences = torch.cat(list(self)).cpu()
        known = sentences.masked_fill(sentences >= words, UNK)
        return torch.from_numpy(word_vectors(known.numpy(), words, size))


class PairModel(Protocol):
    def log_likelihood(self, sources: Tensor, targets: Tensor) -> Tensor: ...


def validation(model: PairModel, pairs: Pairs) -> Measures:
    parts = pairs.lengths.argsort(stable=True).split(256)
    total = sum(model.log_likelihood(*pairs.take(rows)).sum().item() for rows in parts)
    return {"valid_log_prob": total / int((pairs.targets != PAD).sum())}


def evidence_bound(model: PairVae, pairs: Pairs, token_weight: float, midpoint: float) -> Objective:
    """VAE-SVG-eq's loss. The KL term's weight rises along a tanh, to a half at `midpoint`."""

    def objective(batch: Batch) -> tuple[Tensor, Measures]:
        sources, targets = pairs.take(batch.indices)
        surprisals, divergences = model.elbo_terms(sources, targets)
        nll, kl = surprisals.sum() / (targets != PAD).sum(), divergences.mean()
        kl_weight = (math.tanh(3.5 * (batch.done / midpoint - 1)) + 1) / 2
        return token_weight * nll + kl_weight * kl, {"nll": nll.item(), "kl": kl.item()}

    return objective


def likelihood(model: PairModel, pairs: Pairs) -> Objective:
    def objective(batch: Batch) -> tuple[Tensor, Measures]:
        sources, targets = pairs.take(batch.indices)
        return -model.log_likelihood(sources, targets).sum() / (targets != PAD).sum(), {}

    return objective


def multi_task(model: PointerGenerator, pairs: Pairs, unpaired: Tensor, weight: float) -> Objective:
    """Each update takes a batch of pairs, and as many unpaired sentences for the lower layer."""
    on_pairs = likelihood(model, pairs)

    def objective(batch: Batch) -> tuple[Tensor, Measures]:
        rows = torch.randint(len(unpaired), batch.indices.shape)
        language = model.language_loss(trim(unpaired[rows]))
        return on_pairs(batch)[0] + weight * language, {"language_loss": language.item()}

    return objective


def weak_supervision(model: Dnpg, pairs: Pairs, common_words: int, share: float) -> Objective:
    """DNPG's loss. The weight of the levels' labels falls to zero over `share` of the training."""
    levels = Pairs(*(part.to(pairs.sources.device) for part in weak_levels(pairs, common_words)))

    def objective(batch: Batch) -> tuple[Tensor, Measures]:
        sources, targets = pairs.take(batch.indices)
        reading = model.read(shift_right(targets), model.start(sources))
        loss = -model.log_probs_of(targets, reading.mixture, sources).sum() / (targets != PAD).sum()
        separated = model.separator(model.embed(sources))[0]
        labelling = _level_loss(separated, levels.sources[batch.indices], sources)
        labelling += _level_loss(reading.level_logits, levels.targets[batch.indices], targets)
        weight = max(0.0, 1 - batch.done / share)
        return loss + weight * labelling, {"level_loss": labelling.item()}

    return objective


def weak_levels(pairs: Pairs, common_words: int) -> tuple[Tensor, Tensor]:
    """0 for a rare word that is aligned with another, and 1 for the template's words."""
    sources, targets = pairs.sources.cpu(), pairs.targets.cpu()
    first_rare = len(SPECIALS) + common_words
    links = align(sources, targets) & (sources >= first_rare)[:, :, None]
    links &= (targets >= first_rare)[:, None]
    return (~links.any(2)).long(), (~links.any(1)).long()


def _level_loss(logits: Tensor, levels: Tensor, tokens: Tensor) -> Tensor:
    real = tokens != PAD
    return F.cross_entropy(logits[real], levels[:, : real.shape[1]][real])


def domain_reinforcement(
    model: CopyingModel, unpaired: Tensor, domain: DomainModel, samples: int
) -> Objective:
    """REINFORCE on a language model's score, against the mean of each source's samples."""

    def objective(batch: Batch) -> tuple[Tensor, Measures]:
        state = model.start(trim(unpaired[batch.indices]))
        tokens, log_likelihood = act(model.step, state, unpaired.shape[1], 1.0, None, samples)
        with torch.no_grad():
            rewards = domain.mean_log_prob(tokens)
        advantages = rewards - sample_means(rewards, len(batch.indices))
        return -(advantages * log_likelihood).mean(), {"reward": rewards.mean().item()}

    return objective
