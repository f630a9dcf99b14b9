"""Everything that a killed training needs to carry on."""

import os
from dataclasses import dataclass, field
from pathlib import Path

import torch
from torch import Tensor, nn

from reword.training.record import Measures


@dataclass
class Progress:
    step: int = 0
    seconds: float = 0.0
    history: list[Measures] = field(default_factory=list)
    epoch_totals: Measures = field(default_factory=dict)
    best_weights: dict[str, Tensor] = field(default_factory=dict)


def save(
    path: Path, model: nn.Module, optimizer: torch.optim.Optimizer, progress: Progress
) -> None:
    """Replace the checkpoint in one move, so that a kill leaves the old one or the new."""
    path.parent.mkdir(parents=True, exist_ok=True)
    partial = path.with_suffix(".partial")
    with partial.open("wb") as file:
        torch.save([model.state_dict(), optimizer.state_dict(), vars(progress)], file)
        file.flush()
        os.fsync(file.fileno())
    partial.replace(path)


def restore(path: Path, model: nn.Module, optimizer: torch.optim.Optimizer) -> Progress:
    weights, optimizer_state, progress = torch.load(path, map_location="cpu", weights_only=True)
    model.load_state_dict(weights)
    optimizer.load_state_dict(optimizer_state)
    return Progress(**progress)
