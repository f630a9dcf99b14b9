"""The sentence VAE: a row of its own, and the expert that warm-starts PUP."""

from functools import partial
from pathlib import Path

import torch
from torch import Tensor

from reword.corpora.corpus import Corpus
from reword.device import describe
from reword.models.lstm import lengths_of, shift_right
from reword.models.vae import SentenceVae, draw, kl_from_prior
from reword.settings import Fraction, PositiveInt
from reword.systems.folder import ModelCard, save_weights
from reword.systems.lstm_decoding import search
from reword.text.symbols import UNK
from reword.training.loop import Batch, Job, Schedule, train
from reword.training.record import Measures, TrainingRecord


class VaeSettings(Schedule):
    size: PositiveInt
    layers: PositiveInt
    latent_size: PositiveInt
    word_dropout: Fraction
    kl_weight: Fraction
    kl_warmup: Fraction


def fit(folder: Path, corpus: Corpus, settings: VaeSettings, job: Job) -> None:
    card = ModelCard(
        family="vae",
        architecture={key: getattr(settings, key) for key in ("size", "layers", "latent_size")},
        words=corpus.vocabulary,
        max_length=corpus.max_length,
    )
    torch.manual_seed(job.seed)
    model = card.build(SentenceVae, job.device)
    sentences = card.vocabulary.encode(corpus.train_words).to(job.device)
    valid = card.vocabulary.encode(corpus.valid_words).to(job.device)

    def objective(batch: Batch) -> tuple[Tensor, Measures]:
        nll, kl = _elbo_terms(model, sentences[batch.indices], settings.word_dropout)
        warmed = batch.done / settings.kl_warmup if batch.done < settings.kl_warmup else 1.0
        loss = (nll + warmed * settings.kl_weight * kl).mean()
        return loss, {"nll": nll.mean().item(), "kl": kl.mean().item()}

    def validate() -> Measures:
        terms = [torch.stack(_elbo_terms(model, part)) for part in valid.split(512)]
        nll, kl = torch.cat(terms, dim=1).mean(1).tolist()
        return {"valid_nll": nll, "valid_kl": kl}

    progress = train(model, lengths_of(sentences), objective, validate, settings, job)
    card.save(folder)
    save_weights(folder, model.state_dict())
    record = TrainingRecord(sentences=len(sentences))
    record.add("vae", progress.seconds, progress.history, describe(job.device))
    record.save(folder)


generate = partial(search, SentenceVae)


def _elbo_terms(
    model: SentenceVae, sentences: Tensor, word_dropout: float = 0.0
) -> tuple[Tensor, Tensor]:
    """Equation 2 for each sentence: reconstruction loss and KL divergence, in nats."""
    posterior = model.posterior(sentences)
    inputs = shift_right(sentences)
    inputs = inputs.masked_fill(torch.rand_like(inputs, dtype=torch.float) < word_dropout, UNK)
    nll = -model.decoder.log_likelihood(inputs, sentences, model.unfold(draw(*posterior)))
    return nll, kl_from_prior(*posterior).sum(1)
