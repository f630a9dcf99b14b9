"""What a domain-adapted system learns from: one corpus's pairs, and another's unpaired text."""

from dataclasses import dataclass
from pathlib import Path
from typing import Self

from reword.files import read_json, write_json

Words = list[str]


@dataclass(frozen=True)
class Transfer:
    """No pair here holds a validation or test sentence of the target corpus."""

    sources: list[Words]
    targets: list[Words]
    valid_sources: list[Words]
    valid_targets: list[Words]
    unpaired: list[Words]  # from the target corpus
    vocabulary: list[str]
    max_length: int
    pairs_from: str

    def save(self, folder: Path) -> None:
        write_json(folder / "transfer.json", vars(self))

    @classmethod
    def load(cls, folder: Path) -> Self:
        return cls(**read_json(folder / "transfer.json"))
