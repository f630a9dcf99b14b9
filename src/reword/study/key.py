"""An export's key: which system, or which attention check, stands at each place of each task."""

from typing import Literal

from pydantic import BaseModel

from reword.records import StoredRecord

CRITERIA = ("similarity", "fluency", "diversity")
EXPORT_NAME = "x[0-9a-f]{8}"
SCALE = range(1, 6)
# A check is named for the criterion on which it deserves the lowest rating.
CHECKS = {f"check:{criterion}": criterion for criterion in CRITERIA}


class Task(BaseModel):
    source: str
    # By system or check, in the order shown.
    candidates: dict[str, str]


class Key(StoredRecord, title="study key"):
    format_version: Literal[1] = 1
    export: str
    corpus: str
    systems: list[str]
    raters: int
    tasks: dict[str, Task]

    @property
    def places(self) -> range:
        return range(1, len(self.systems) + 2)

    @property
    def rating_columns(self) -> list[str]:
        return [f"{criterion}_{place}" for place in self.places for criterion in CRITERIA]
