"""The domain-adapted rows: supervised on one corpus's pairs, and tested on another corpus."""

import shutil
from collections.abc import Sequence
from dataclasses import asdict, replace
from functools import partial
from pathlib import Path

import torch
from torch import Tensor

from reword.corpora.transfer import Transfer
from reword.decoding.beam import search_all
from reword.device import describe
from reword.models.copying import CopyingModel
from reword.models.dnpg import Dnpg
from reword.models.domain import DomainModel, ShallowFusion
from reword.models.language import CorpusModels
from reword.models.lstm import lengths_of
from reword.models.pointer import PointerGenerator
from reword.models.transformer import CopyTransformer
from reword.settings import PositiveFloat, Settings
from reword.systems.adapted_settings import DnpgSettings, NetworkSettings, PointerSettings
from reword.systems.folder import ModelCard, load_network, save_weights
from reword.text.symbols import UNK
from reword.text.vocabulary import Vocabulary, Words
from reword.text.words import to_words
from reword.training import supervised
from reword.training.loop import Job, Objective, Schedule, train
from reword.training.record import TrainingRecord

NETWORKS: dict[str, type[CopyingModel]] = {
    "lstm": PointerGenerator,
    "transformer": CopyTransformer,
    "dnpg": Dnpg,
}


class FusionSettings(Settings):
    weight: PositiveFloat


def fit(
    folder: Path,
    transfer: Transfer,
    language: Path,
    settings: NetworkSettings,
    schedule: Schedule,
    job: Job,
) -> None:
    """`language` holds the target corpus's language models."""
    card = ModelCard(
        family=settings.network,
        architecture=settings.architecture(),
        words=transfer.vocabulary,
        max_length=transfer.max_length,
    )
    torch.manual_seed(job.seed)
    model, vocabulary = card.build(NETWORKS[card.family], job.device), card.vocabulary
    pairs = _both_ways(vocabulary, transfer.sources, transfer.targets, job.device)
    valid = _both_ways(vocabulary, transfer.valid_sources, transfer.valid_targets, job.device)
    unpaired = vocabulary.encode(transfer.unpaired, transfer.unpaired).to(job.device)

    validate = partial(supervised.validation, model, valid)
    objective = _objective(model, pairs, unpaired, settings)
    progress = train(model, pairs.lengths, objective, validate, schedule, job, "valid_log_prob")
    model.load_state_dict(progress.best_weights)
    chosen = {"pairs_from": transfer.pairs_from, **asdict(settings), "schedule": asdict(schedule)}
    record = TrainingRecord(sentences=len(pairs.sources), settings=chosen)
    record.add("pairs", progress.seconds, progress.history, describe(job.device))

    if isinstance(model, Dnpg) and isinstance(settings, DnpgSettings):
        model.requires_grad_(False)
        model.separator.requires_grad_()
        model.aggregator.requires_grad_()
        domain = _domain(language, vocabulary, job.device)
        objective = supervised.domain_reinforcement(
            model, unpaired, domain, settings.tuning.samples
        )
        part = job.part("tuning")
        progress = train(model, lengths_of(unpaired), objective, dict, settings.tuning, part)
        record.minutes |= TrainingRecord.load(language).minutes
        record.add("tuning", progress.seconds, progress.history, describe(job.device))
    card.save(folder)
    save_weights(folder, model.state_dict())
    record.save(folder)


def fuse(folder: Path, base: Path, language: Path, settings: FusionSettings) -> None:
    """Shallow fusion learns nothing: it decodes a trained model together with a language model."""
    shutil.copytree(base, folder, dirs_exist_ok=True)
    shutil.copytree(language, folder / "language", dirs_exist_ok=True)
    replace(ModelCard.load(base), options={"fusion_weight": settings.weight}).save(folder)
    record = TrainingRecord.load(base)
    record.minutes |= TrainingRecord.load(language).minutes
    record.settings |= asdict(settings)
    record.save(folder)


def generate(
    folder: Path, sentences: Sequence[str], beam_size: int, device: torch.device
) -> list[str]:
    card = ModelCard.load(folder)
    vocabulary, network = card.vocabulary, load_network(NETWORKS[card.family], folder, device)
    model: CopyingModel | ShallowFusion = network
    if weight := card.options.get("fusion_weight"):
        model = ShallowFusion(network, _domain(folder / "language", vocabulary, device), weight)
    words = to_words(sentences)
    sources = vocabulary.encode(words, words).to(device)
    outputs = search_all(model, sources, card.max_length, beam_size, normalize=False)
    return vocabulary.decode(outputs, words)


def _objective(
    model: CopyingModel, pairs: supervised.Pairs, unpaired: Tensor, settings: NetworkSettings
) -> Objective:
    match model, settings:
        case Dnpg(), DnpgSettings(common_words=common_words, supervised_share=share):
            return supervised.weak_supervision(model, pairs, common_words, share)
        case PointerGenerator(), PointerSettings(language_weight=weight) if weight:
            return supervised.multi_task(model, pairs, unpaired, weight)
    return supervised.likelihood(model, pairs)


def _both_ways(
    vocabulary: Vocabulary, firsts: Sequence[Words], seconds: Sequence[Words], device: torch.device
) -> supervised.Pairs:
    sources, targets = [*firsts, *seconds], [*seconds, *firsts]
    sides = (vocabulary.encode(side, sources).to(device) for side in (sources, targets))
    return supervised.Pairs(*sides)


def _domain(language: Path, vocabulary: Vocabulary, device: torch.device) -> DomainModel:
    known = ModelCard.load(language).vocabulary.ids
    ids = [known.get(word, UNK) for word in vocabulary.words] + [UNK] * vocabulary.max_length
    model = load_network(CorpusModels, language, device).forwards
    return DomainModel(model, torch.tensor(ids, device=device))
