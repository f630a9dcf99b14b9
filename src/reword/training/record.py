"""What a training cost and how it went, kept beside its model for the tables."""

from dataclasses import asdict, dataclass, field
from pathlib import Path
from typing import Any, Self

from reword.files import read_json, write_json

Measures = dict[str, float]


@dataclass
class TrainingRecord:
    sentences: int = 0
    vocabulary: int = 0  # where a system chooses its own
    hardware: str = ""
    # By stage, with every earlier stage that the model needed.
    minutes: dict[str, float] = field(default_factory=dict)
    # By phase, in order: the figures of each epoch.
    history: dict[str, list[Measures]] = field(default_factory=dict)
    # For a row that approximates another's work: the values that it had to choose.
    settings: dict[str, Any] = field(default_factory=dict)

    @property
    def is_adapted(self) -> bool:
        return "pairs_from" in self.settings

    def add(self, phase: str, seconds: float, history: list[Measures], hardware: str) -> None:
        self.minutes[phase] = seconds / 60
        self.history[phase] = history
        self.hardware = hardware

    def last(self, phase: str) -> Measures:
        return self.history[phase][-1]

    def save(self, folder: Path) -> None:
        write_json(folder / "training.json", asdict(self))

    @classmethod
    def load(cls, folder: Path) -> Self:
        return cls(**read_json(folder / "training.json"))
