"""An entry under `supervised.datasets` in params.yaml, and its split into labelled pairs."""

import random
from pathlib import Path
from typing import Literal, NamedTuple

from reword.corpora.downloads import QUORA, obtain
from reword.corpora.entry import CorpusEntry
from reword.corpora.readers import Pair, read_pairs, read_quora
from reword.corpora.splits import occurs_in, split_by_component
from reword.errors import LeftOut, RewordError
from reword.settings import PositiveInt

_PARANMT = "paranmt/para-nmt-5m-processed.txt"
_PARANMT_PAIRS = 5_370_128


class PairDatasetSettings(CorpusEntry):
    """A file with too few pairs for the three sizes is split in their proportions."""

    format: Literal["quora", "paranmt", "pairs"]
    # `pairs` is at random, as in the RIPER paper. With `clusters`, no sentence is in two parts.
    split: Literal["pairs", "clusters"]
    train_size: PositiveInt
    valid_size: PositiveInt
    test_size: PositiveInt


class LabelledPairs(NamedTuple):
    pairs: list[Pair]
    rejected: list[Pair]
    is_excerpt: bool


class PairSplits(NamedTuple):
    train: list[Pair]
    valid: list[Pair]
    test: list[Pair]
    rejected: list[Pair]

    def overlap(self) -> dict[str, float]:
        """The shares of test pairs whose source, reference, or either, is in a training pair."""
        is_known = occurs_in(self.train)
        known = [(is_known(source), is_known(reference)) for source, reference in self.test]
        counts = (*map(sum, zip(*known, strict=True)), sum(map(any, known)))
        names = ("source", "reference", "either")
        return {name: count / len(known) for name, count in zip(names, counts, strict=True)}


def fetch_pairs(settings: PairDatasetSettings, data: Path) -> LabelledPairs:
    if settings.file is not None:
        return LabelledPairs(read_pairs(data / settings.file), [], False)
    if settings.format == "quora":
        path = obtain(QUORA, data, allow_excerpt=True)
        judged = read_quora(path)
        return LabelledPairs(judged.pairs, judged.rejected, not QUORA.matches(path))
    if not (data / _PARANMT).exists():
        raise LeftOut(
            "ParaNMT is on Google Drive, which needs a browser: "
            "https://drive.google.com/file/d/19NQ87gEFYu3zOIp_VNYQZgmnwRuSIyJd/view. "
            f"To add it, unpack it as {data / _PARANMT}."
        )
    pairs = read_pairs(data / _PARANMT)
    return LabelledPairs(pairs, [], len(pairs) < _PARANMT_PAIRS)


def split_pairs(labelled: LabelledPairs, settings: PairDatasetSettings, seed: int) -> PairSplits:
    pairs, sizes = labelled.pairs, (settings.train_size, settings.valid_size, settings.test_size)
    total = min(len(pairs), sum(sizes))
    valid_size, test_size = (size * total // sum(sizes) for size in sizes[1:])
    if settings.split == "clusters":
        _, valid, test, train = split_by_component(pairs, valid_size, test_size, seed)
    else:
        drawn = random.Random(seed).sample(pairs, total)
        test, rest = drawn[:test_size], drawn[test_size:]
        valid, train = rest[:valid_size], rest[valid_size:]
    if not (train and valid and test):
        raise RewordError(
            f"{settings.file or settings.title} is too small to split: its {len(pairs)} pairs give "
            f"{len(train)} for training, {len(valid)} for validation and {len(test)} for the test."
        )
    is_held_out = occurs_in(valid + test)
    rejected = [pair for pair in labelled.rejected if not any(map(is_held_out, pair))]
    return PairSplits(train[: settings.train_size], valid, test, rejected[: settings.train_size])
