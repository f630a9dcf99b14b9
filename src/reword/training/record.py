"""What a training cost and how it went, kept beside its model for the tables."""

from pathlib import Path
from typing import Self

from pydantic import BaseModel

from reword.files import read_json, write_json

Measures = dict[str, float]


class TrainingRecord(BaseModel):
    sentences: int = 0
    hardware: str = ""
    # By stage, with every earlier stage that the model needed.
    minutes: dict[str, float] = {}
    # By phase, in order: the figures of each epoch.
    history: dict[str, list[Measures]] = {}

    def add(self, phase: str, seconds: float, history: list[Measures], hardware: str) -> None:
        self.minutes[phase] = seconds / 60
        self.history[phase] = history
        self.hardware = hardware

    def last(self, phase: str) -> Measures:
        return self.history[phase][-1]

    def save(self, folder: Path) -> None:
        write_json(folder / "training.json", self.model_dump())

    @classmethod
    def load(cls, folder: Path) -> Self:
        return cls(**read_json(folder / "training.json"))
