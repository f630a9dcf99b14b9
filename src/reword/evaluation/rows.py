"""A score file: one system on one dataset, with all that a table needs to show it."""

from pathlib import Path
from typing import Literal

from pydantic import BaseModel, Field

from reword.records import StoredRecord
from reword.training.record import TrainingRecord


class CorpusFacts(BaseModel):
    title: str
    note: str
    train: int
    valid: int
    test: int
    vocabulary: int
    # Rows are comparable only if they were scored on the same test pairs.
    test_digest: str
    # For a corpus of labelled pairs: how it was split, and what its test shares with its training.
    split: Literal["pairs", "clusters"] | None = None
    overlap: dict[str, float] = {}


class Scorers(BaseModel):
    similarity: str
    judge: str
    fluency: str
    fluency_data: str
    fluency_matthews: float | None  # of a row that has no reward, None


class Row(StoredRecord, title="score file"):
    format_version: Literal[1] = 1
    dataset: str
    # The dataset whose test pairs this one's were drawn from, if it is a sample.
    sample_of: str | None = None
    system: str
    scale: str
    commit: str
    signature: str
    metrics: dict[str, float]
    corpus: CorpusFacts
    scorers: Scorers
    training: TrainingRecord
    # Runs that leave part of this training out, by name. They are compared on validation only.
    ablations: dict[str, TrainingRecord] = Field(default_factory=dict)
    # Outputs by source: for the sentences in params.yaml, and for the first test sentences.
    examples: dict[str, str]
    test_examples: dict[str, str]
    test_references: dict[str, str] = Field(default_factory=dict)
    resampled: dict[str, list[float]]

    @property
    def origin(self) -> str:
        return self.sample_of or self.dataset

    def save(self, folder: Path) -> None:
        self.write(folder / f"{self.system}.json")
