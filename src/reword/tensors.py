"""Named tuples of tensors, as safetensors files."""

from collections.abc import Callable
from pathlib import Path
from typing import NamedTuple

from safetensors.torch import load_file, save_file


def save_tensors(record: NamedTuple, path: Path) -> None:
    """Write the file in one move, so that a kill leaves all of it or none."""
    path.parent.mkdir(parents=True, exist_ok=True)
    partial = path.with_suffix(".partial")
    save_file({name: part.contiguous() for name, part in record._asdict().items()}, partial)
    partial.replace(path)


def load_tensors[Record](kind: Callable[..., Record], path: Path) -> Record:
    return kind(**load_file(path))
