"""The rows of the RIPER table: each learns from a corpus's own labelled pairs."""

from collections.abc import Sequence
from dataclasses import asdict
from functools import partial
from pathlib import Path

import torch

from reword.corpora.paired import PairedCorpus
from reword.decoding.beam import search_all
from reword.device import describe
from reword.models.convolutional import Conv2Seq
from reword.models.copying import CopyingModel
from reword.models.input_feeding import InputFeeding
from reword.models.pair_vae import PairVae
from reword.models.pointer import PointerGenerator
from reword.systems import rbm
from reword.systems.folder import ModelCard, load_network, save_weights
from reword.systems.supervised_settings import (
    ConvSettings,
    PairVaeSettings,
    RbmSettings,
    SupervisedSettings,
)
from reword.text.overlap import split_tokens
from reword.text.subwords import Subwords
from reword.text.symbols import SPECIALS
from reword.text.vocabulary import Vocabulary, Words
from reword.training import supervised
from reword.training.loop import Job, Objective, train
from reword.training.mixed import mixed
from reword.training.record import TrainingRecord

Network = Conv2Seq | InputFeeding | PairVae | PointerGenerator
NETWORKS: dict[str, type[Network]] = {
    "conv": Conv2Seq,
    "nmt": InputFeeding,
    "vae_svg": PairVae,
    "pointer": PointerGenerator,
}
_SUBWORDS = "subwords.model"


def fit(folder: Path, corpus: PairedCorpus, settings: SupervisedSettings, job: Job) -> None:
    card = ModelCard(
        family=settings.network,
        architecture=settings.architecture(),
        words=_learn_vocabulary(folder, corpus.sources + corpus.targets, settings),
        max_length=settings.max_length,
    )
    torch.manual_seed(job.seed)
    model = card.build(NETWORKS[card.family], job.device)
    encode = partial(_encode, folder, card, job.device)
    sources, targets = corpus.sources, corpus.targets
    if settings.both_ways:
        sources, targets = sources + targets, targets + sources
    pairs, valid = encode(sources, targets), encode(corpus.valid_sources, corpus.valid_targets)

    schedule = settings.schedule
    objective = _objective(model, pairs, card.vocabulary, settings)
    validate = partial(supervised.validation, model, valid)
    progress = train(model, pairs.lengths, objective, validate, schedule, job, "valid_log_prob")
    model.load_state_dict(progress.best_weights)
    phases = [("pairs", progress)]
    if isinstance(model, PointerGenerator) and isinstance(settings, RbmSettings):
        rejected = encode(corpus.rejected_sources, corpus.rejected_targets)
        phases += rbm.tune(model, pairs, rejected, settings, job)

    record = TrainingRecord(
        sentences=len(corpus.sources),
        vocabulary=len(card.words) - len(SPECIALS),
        settings=asdict(settings),
    )
    for name, progress in phases:
        record.add(name, progress.seconds, progress.history, describe(job.device))
    card.save(folder)
    save_weights(folder, model.state_dict())
    record.save(folder)


def generate(
    folder: Path, sentences: Sequence[str], beam_size: int, device: torch.device
) -> list[str]:
    card = ModelCard.load(folder)
    model = load_network(NETWORKS[card.family], folder, device)
    words = list(map(split_tokens, sentences))
    sources = _encode(folder, card, device, words, []).sources
    # fairseq ranks by the mean over tokens, and the other programs by the sum.
    per_token = isinstance(model, Conv2Seq)
    best = search_all(model, sources, card.max_length, beam_size, per_token=per_token)
    outputs = card.vocabulary.tokens(best, words)
    if subwords := _subwords(folder):
        outputs = list(map(subwords.join, outputs))
    return list(map(" ".join, outputs))


def _learn_vocabulary(
    folder: Path, sentences: Sequence[Words], settings: SupervisedSettings
) -> list[str]:
    if isinstance(settings, ConvSettings) and settings.subwords:
        subwords = Subwords.learn(sentences, settings.vocabulary_size)
        (folder / _SUBWORDS).write_bytes(subwords.model)
        return subwords.pieces
    from reword.text.word_counts import commonest_words

    return commonest_words(sentences, settings.vocabulary_size, min_count=1)


def _subwords(folder: Path) -> Subwords | None:
    path = folder / _SUBWORDS
    return Subwords(path.read_bytes()) if path.exists() else None


def _encode(
    folder: Path,
    card: ModelCard,
    device: torch.device,
    sources: Sequence[Words],
    targets: Sequence[Words],
) -> supervised.Pairs:
    if subwords := _subwords(folder):
        sources, targets = subwords.split(sources), subwords.split(targets)
    copied_from = sources if issubclass(NETWORKS[card.family], CopyingModel) else None
    sides = (card.vocabulary.encode(side, copied_from) for side in (sources, targets))
    return supervised.Pairs(*(side.to(device) for side in sides))


def _objective(
    model: Network, pairs: supervised.Pairs, vocabulary: Vocabulary, settings: SupervisedSettings
) -> Objective:
    match model, settings:
        case Conv2Seq(), ConvSettings(reinforce=True):
            return mixed(model, pairs, vocabulary)
        case PairVae(), PairVaeSettings(token_weight=weight, kl_midpoint=midpoint):
            model.vectors.copy_(pairs.word_vectors(*model.vectors.shape))
            return supervised.evidence_bound(model, pairs, weight, midpoint)
    return supervised.likelihood(model, pairs)
