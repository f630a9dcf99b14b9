"""A prepared corpus, as later stages read it."""

import hashlib
import json
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Self

from reword.files import read_json, write_json


@dataclass(frozen=True)
class Corpus:
    """What a system may learn from. It holds no reference and no test sentence."""

    train: list[str]
    train_words: list[list[str]]
    valid: list[str]
    valid_words: list[list[str]]
    vocabulary: list[str]
    max_length: int

    def save(self, folder: Path) -> None:
        write_json(folder / "corpus.json", vars(self))

    @classmethod
    def load(cls, folder: Path) -> Self:
        return cls(**read_json(folder / "corpus.json"))


@dataclass(frozen=True)
class HeldOut:
    """Pairs to score on, with any outputs that others have published for them."""

    sources: list[str]
    references: list[str]
    published_outputs: dict[str, list[str]]

    @classmethod
    def of(cls, pairs: Sequence[tuple[str, str]]) -> Self:
        return cls([source for source, _ in pairs], [reference for _, reference in pairs], {})

    @property
    def pairs(self) -> list[tuple[str, str]]:
        return list(zip(self.sources, self.references, strict=True))

    @property
    def digest(self) -> str:
        return hashlib.sha256(json.dumps(self.pairs).encode()).hexdigest()[:16]

    def take(self, rows: Sequence[int]) -> Self:
        def pick(column: list[str]) -> list[str]:
            return [column[row] for row in rows]

        published = {system: pick(lines) for system, lines in self.published_outputs.items()}
        return type(self)(pick(self.sources), pick(self.references), published)

    def save(self, folder: Path, split: str) -> None:
        write_json(folder / f"{split}.json", vars(self))

    @classmethod
    def load(cls, folder: Path, split: str) -> Self:
        return cls(**read_json(folder / f"{split}.json"))
