"""Split a corpus, cut it into words and choose its vocabulary."""

import logging
from dataclasses import replace
from typing import Annotated

from reword.corpora.corpus import Corpus, HeldOut
from reword.corpora.datasets import DatasetSettings, RawDataset, split
from reword.errors import RewordError
from reword.files import read_json, write_json
from reword.pipeline.stage import Stage
from reword.settings import Limits, PositiveInt, Seed, Settings
from reword.text.symbols import SPECIALS
from reword.text.word_counts import commonest_words
from reword.text.words import to_words

log = logging.getLogger(__name__)


class PreprocessSettings(Settings):
    split_seed: Seed
    max_length: Annotated[int, Limits(ge=2, le=256)]
    min_count: PositiveInt


def run(stage: Stage, dataset: str) -> None:
    entry = stage.setting(f"datasets.{dataset}", DatasetSettings)
    settings = stage.setting("preprocess", PreprocessSettings)
    raw = RawDataset(**read_json(stage.input("raw") / "raw.json"))
    train, valid, test, _ = split(raw, entry, settings.split_seed)

    valid_sources = [source for source, _ in valid]
    train_words, valid_words = to_words(train), to_words(valid_sources)
    read_words = (words[: settings.max_length] for words in train_words)
    vocabulary = commonest_words(read_words, entry.vocabulary_size, settings.min_count)
    if len(vocabulary) == len(SPECIALS):
        raise RewordError(f"No word of {dataset} occurs preprocess.min_count times.")
    corpus_folder, test_folder = stage.outputs
    Corpus(train, train_words, valid_sources, valid_words, vocabulary, settings.max_length).save(
        corpus_folder
    )
    published = {system: lines[: len(test)] for system, lines in raw.published_outputs.items()}
    HeldOut.of(valid).save(test_folder, "valid")
    held_out = replace(HeldOut.of(test), published_outputs=published)
    held_out.save(test_folder, "test")

    sizes = {"train": len(train), "valid": len(valid), "test": len(test)}
    sizes["vocabulary"] = len(vocabulary) - len(SPECIALS)
    log.info("Sizes: %s.", ", ".join(f"{name} {size}" for name, size in sizes.items()))
    facts = {
        "title": entry.title,
        "note": ", ".join(filter(None, [entry.note, "excerpt" * raw.is_excerpt])),
        "test_digest": held_out.digest,
    }
    write_json(test_folder / "facts.json", facts | sizes)
