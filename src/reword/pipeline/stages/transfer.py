"""Join one corpus's labelled pairs to another's unpaired sentences, under one vocabulary."""

import logging
from itertools import chain
from typing import Annotated

from reword.corpora.corpus import Corpus, HeldOut
from reword.corpora.datasets import DatasetSettings, RawDataset, split
from reword.corpora.readers import Pair
from reword.corpora.splits import occurs_in
from reword.corpora.transfer import Transfer, Words
from reword.errors import RewordError
from reword.files import read_json
from reword.pipeline.stage import Stage
from reword.settings import Limits, PositiveInt, Settings
from reword.text.word_counts import commonest_words
from reword.text.words import to_words

log = logging.getLogger(__name__)


class TransferSettings(Settings):
    pairs: PositiveInt
    valid_pairs: PositiveInt
    max_length: Annotated[int, Limits(ge=2, le=256)]
    vocabulary_size: PositiveInt
    min_count: PositiveInt


def run(stage: Stage, origin: str) -> None:
    settings = stage.setting("adaptation.data", TransferSettings)
    entry = stage.setting(f"datasets.{origin}", DatasetSettings)
    raw = RawDataset(**read_json(stage.input("raw") / "raw.json"))
    splits = split(raw, entry, stage.setting("preprocess.split_seed", int))
    # Two sites can be asked the same question.
    held_out = (HeldOut.load(stage.input("heldout"), part) for part in ("valid", "test"))
    is_held_out = occurs_in(chain.from_iterable(part.pairs for part in held_out))

    def sides(pairs: list[Pair], most: int) -> tuple[list[Words], list[Words]]:
        kept = [pair for pair in pairs if not any(map(is_held_out, pair))][:most]
        if not kept:
            raise RewordError(f"{origin} has no pairs left that are not held out here.")
        return to_words(first for first, _ in kept), to_words(second for _, second in kept)

    train = sides(splits.train_pairs, settings.pairs)
    valid = sides(splits.valid, settings.valid_pairs)
    unpaired = Corpus.load(stage.input("corpora")).train_words
    # Each sentence counts once, however many pairs it is in.
    distinct = {tuple(words[: settings.max_length]) for words in chain(*train, unpaired)}
    vocabulary = commonest_words(distinct, settings.vocabulary_size, settings.min_count)
    log.info("%d pairs from %s, and %d words.", len(train[0]), origin, len(vocabulary))
    transfer = Transfer(*train, *valid, unpaired, vocabulary, settings.max_length, entry.title)
    transfer.save(stage.output)
