"""An entry under `datasets` in params.yaml, and the text that it stands for."""

import tempfile
import zipfile
from dataclasses import dataclass, field
from itertools import chain, combinations
from pathlib import Path
from typing import Literal

from reword.corpora.downloads import MSCOCO, PARALEX, QUORA, UPSA, obtain
from reword.corpora.entry import CorpusEntry
from reword.corpora.paralex import read_paralex
from reword.corpora.readers import (
    Pair,
    read_captions,
    read_pairs,
    read_quora,
    read_twitter,
    read_upsa,
)
from reword.corpora.splits import Splits, split_around_test, split_by_component
from reword.errors import LeftOut, RewordError
from reword.settings import PositiveInt

_EXCERPT = "pairs.tsv"
_CAPTIONS = ("captions_train2017.json", "captions_val2017.json")
_CAPTIONED_IMAGES = 118_287 + 5_000
_TWEETS = ("Twitter_URL_Corpus_train.txt", "Twitter_URL_Corpus_test.txt")


class DatasetSettings(CorpusEntry):
    format: Literal["quora", "wikianswers", "mscoco", "twitter", "pairs"]
    train_size: PositiveInt = 500_000
    valid_size: PositiveInt = 3_000
    test_size: PositiveInt = 20_000
    vocabulary_size: PositiveInt = 8_000


@dataclass
class RawDataset:
    """A corpus as published, before any split."""

    pairs: list[Pair]
    sentences: list[str] = field(default_factory=list)
    test: list[Pair] = field(default_factory=list)
    published_outputs: dict[str, list[str]] = field(default_factory=dict)
    is_excerpt: bool = False


def fetch(settings: DatasetSettings, data: Path) -> RawDataset:
    if settings.file is not None:
        return RawDataset(read_pairs(data / settings.file))
    readers = {
        "quora": _quora,
        "wikianswers": _wikianswers,
        "mscoco": _mscoco,
        "twitter": _twitter,
    }
    return readers[settings.format](data)


def split(raw: RawDataset, settings: DatasetSettings, seed: int) -> Splits:
    valid_size = min(settings.valid_size, len(raw.pairs) // 20)
    if settings.format == "quora":
        # UPSA's test pairs touch most of Quora's components, so those cannot be dropped whole.
        splits = split_around_test(raw.pairs, raw.sentences, raw.test, valid_size, seed)
    else:
        test_size = min(settings.test_size, len(raw.pairs) // 10)
        splits = split_by_component(raw.pairs, valid_size, test_size, seed, raw.sentences, raw.test)
    if not (splits.train and splits.valid and splits.test):
        raise RewordError(
            f"{settings.file or settings.title} is too small to split: its {len(raw.pairs)} pairs "
            f"give {len(splits.train)} training sentences, {len(splits.valid)} validation pairs "
            f"and {len(splits.test)} test pairs."
        )
    return splits._replace(
        train=splits.train[: settings.train_size], test=splits.test[: settings.test_size]
    )


def _quora(data: Path) -> RawDataset:
    path = obtain(QUORA, data, allow_excerpt=True)
    test, outputs = read_upsa(*(obtain(download, data) for download in UPSA))
    pairs, sentences, _ = read_quora(path)
    return RawDataset(pairs, sentences, test, {"upsa_published": outputs}, not QUORA.matches(path))


def _wikianswers(data: Path) -> RawDataset:
    excerpt = _excerpt(data / "wikianswers", data / PARALEX.name)
    return excerpt or RawDataset(read_paralex(obtain(PARALEX, data)))


def _mscoco(data: Path) -> RawDataset:
    unpacked = [data / "mscoco" / name for name in _CAPTIONS]
    if excerpt := _excerpt(data / "mscoco", data / MSCOCO.name, *unpacked):
        return excerpt
    if any(path.exists() for path in unpacked):
        train, test = map(read_captions, unpacked)
    else:
        with zipfile.ZipFile(obtain(MSCOCO, data)) as archive, tempfile.TemporaryDirectory() as to:
            paths = (Path(archive.extract(f"annotations/{name}", to)) for name in _CAPTIONS)
            train, test = map(read_captions, paths)
    return RawDataset(
        pairs=[pair for captions in train for pair in combinations(captions, 2)],
        sentences=list(chain.from_iterable(train)),
        # Two pairs from each image's five captions.
        test=[pair for each in test for pair in zip(each[0:4:2], each[1:4:2], strict=False)],
        is_excerpt=len(train) + len(test) < _CAPTIONED_IMAGES,
    )


def _twitter(data: Path) -> RawDataset:
    official = [data / "twitter" / name for name in _TWEETS]
    if excerpt := _excerpt(data / "twitter", *official):
        return excerpt
    if not any(path.exists() for path in official):
        raise LeftOut(
            "Twitter is given out only on request: https://github.com/lanwuwei/Twitter-URL-Corpus. "
            f"To add it, save {' and '.join(_TWEETS)} in {data / 'twitter'}."
        )
    train, test = map(read_twitter, official)
    return RawDataset(train.pairs, train.sentences, test.pairs)


def _excerpt(folder: Path, *official: Path) -> RawDataset | None:
    """A folder's two-column excerpt, unless one of the official files is there too."""
    if (folder / _EXCERPT).exists() and not any(path.exists() for path in official):
        return RawDataset(read_pairs(folder / _EXCERPT), is_excerpt=True)
    return None
