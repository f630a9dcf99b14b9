"""An entry under `datasets` in params.yaml, and the text that it stands for."""

from dataclasses import dataclass, field
from pathlib import Path
from typing import Literal

from reword.corpora.downloads import QUORA, UPSA, obtain
from reword.corpora.readers import Pair, read_pairs, read_quora, read_upsa
from reword.corpora.splits import Splits, split_around_test, split_by_component
from reword.errors import RewordError
from reword.settings import PositiveInt, Settings


class DatasetSettings(Settings):
    title: str
    format: Literal["quora", "pairs"]
    file: str | None = None
    note: str = ""
    train_size: PositiveInt = 500_000
    valid_size: PositiveInt = 3_000
    test_size: PositiveInt = 20_000
    vocabulary_size: PositiveInt = 8_000
    examples: list[str] = field(default_factory=list)

    def __post_init__(self) -> None:
        if (self.format == "pairs") != (self.file is not None):
            raise ValueError("`file` is needed with `format: pairs`, and only there")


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
    path = obtain(QUORA, data, allow_excerpt=True)
    quora = read_quora(path)
    test, outputs = read_upsa(*(obtain(download, data) for download in UPSA))
    published = {"upsa_published": outputs}
    return RawDataset(quora.duplicates, quora.questions, test, published, not QUORA.matches(path))


def split(raw: RawDataset, settings: DatasetSettings, seed: int) -> Splits:
    valid_size = min(settings.valid_size, len(raw.pairs) // 20)
    if raw.test:
        splits = split_around_test(raw.pairs, raw.sentences, raw.test, valid_size, seed)
    else:
        test_size = min(settings.test_size, len(raw.pairs) // 10)
        splits = split_by_component(raw.pairs, valid_size, test_size, seed)
    if not all(splits):
        raise RewordError(
            f"{settings.file or QUORA.name} is too small to split: its {len(raw.pairs)} pairs give "
            f"{len(splits.train)} training sentences, {len(splits.valid)} validation pairs and "
            f"{len(splits.test)} test pairs."
        )
    return Splits(
        splits.train[: settings.train_size], splits.valid, splits.test[: settings.test_size]
    )
