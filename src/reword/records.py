"""Typed records that are stored as JSON files."""

from pathlib import Path
from typing import Self

from pydantic import BaseModel, ValidationError

from reword.errors import RewordError
from reword.files import read_json, write_json


class StoredRecord(BaseModel):
    """Its `title` setting is what an error calls such a file."""

    def write(self, path: Path) -> None:
        write_json(path, self.model_dump())

    @classmethod
    def load(cls, path: Path) -> Self:
        try:
            return cls.model_validate(read_json(path))
        except ValidationError as error:
            raise RewordError(f"{path} is not a {error.title} of this version: {error}") from None
