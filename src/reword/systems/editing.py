"""UPSA and CGMH as systems: the language models, with the settings of a walk."""

import shutil
from collections.abc import Callable, Iterator, Sequence
from dataclasses import asdict, replace
from functools import partial
from pathlib import Path
from typing import Annotated

import numpy as np
import torch

from reword.device import fastest_dtype
from reword.editing.cgmh import CgmhSettings
from reword.editing.endings import EndingReader
from reword.editing.keywords import keyword_positions
from reword.editing.slots import Fillings, Request, Sentence, Slot, fill
from reword.editing.upsa import UpsaSettings
from reword.editing.walk import Asking, Walk, run_walks
from reword.models.language import CorpusModels
from reword.progress import progress_bar
from reword.settings import ChosenBy
from reword.systems.folder import ModelCard, load_network
from reword.text.vocabulary import Vocabulary, Words
from reword.text.words import to_words
from reword.training.record import TrainingRecord

EditSettings = Annotated[UpsaSettings | CgmhSettings, ChosenBy("method")]

# Walks under way at once. On a CPU, more would leave the cache.
CHAINS = {"cpu": 64, "cuda": 2048}


def fit(folder: Path, language: Path, settings: EditSettings) -> None:
    """A walk learns nothing, so this only joins its settings to the language models."""
    shutil.copytree(language, folder, dirs_exist_ok=True)
    replace(ModelCard.load(language), family="editing", options=asdict(settings)).save(folder)
    record = TrainingRecord.load(language)
    replace(record, settings=asdict(settings) | {"language": record.settings}).save(folder)


def generate(folder: Path, sentences: Sequence[str], _: int, device: torch.device) -> list[str]:
    card, models = ModelCard.load(folder), load_network(CorpusModels, folder, device)
    kind = UpsaSettings if card.options["method"] == "upsa" else CgmhSettings
    vocabulary, sources = card.vocabulary, to_words(sentences)
    settings = kind(**card.options)
    walks = start_walks(sources, vocabulary, models, settings, torch.initial_seed())
    outputs = [""] * len(sources)
    with progress_bar("search", len(sources), "sentence") as bar:
        for number, sentence in run_walks(walks, filler(models, settings), CHAINS[device.type]):
            outputs[number] = vocabulary.spell(sentence, sources[number])
            bar.update()
    return outputs


def filler(
    models: CorpusModels, settings: EditSettings
) -> Callable[[Sequence[Request]], list[Fillings]]:
    int8 = fastest_dtype(models.vectors.device) == torch.int8
    return partial(fill, models, EndingReader(models.forwards, settings.margin, int8))


def start_walks(
    sources: Sequence[Words],
    vocabulary: Vocabulary,
    models: CorpusModels,
    settings: EditSettings,
    seed: int,
    memory: Callable[[], dict[Slot, Fillings]] = dict,
) -> Iterator[Asking[Sentence]]:
    vectors = models.vectors.cpu().numpy()
    for words in sources:
        source = tuple(vocabulary.number(words, words))
        keywords = [source[position] for position in keyword_positions(words[: len(source)])]
        constraint = partial(settings.constraint, source, keywords, vectors)
        # Its own generator, so that a walk does not depend on those beside it.
        rng = np.random.default_rng([seed, *source])
        walk = Walk(source, vocabulary.max_length, constraint, rng, memory())
        yield settings.walk(walk, len(vocabulary))
