"""What a supervised system learns from: labelled pairs, in the protocol's tokens."""

from dataclasses import dataclass
from pathlib import Path
from typing import Self

from reword.files import read_json, write_json

Words = list[str]


@dataclass(frozen=True)
class PairedCorpus:
    sources: list[Words]
    targets: list[Words]
    valid_sources: list[Words]
    valid_targets: list[Words]
    # Pairs that were judged not to be paraphrases. None holds a validation or test sentence.
    rejected_sources: list[Words]
    rejected_targets: list[Words]

    def save(self, folder: Path) -> None:
        write_json(folder / "pairs.json", vars(self))

    @classmethod
    def load(cls, folder: Path) -> Self:
        return cls(**read_json(folder / "pairs.json"))
