"""The training loop of every model."""

import logging
import math
import time
from collections.abc import Callable
from dataclasses import dataclass, replace
from pathlib import Path
from typing import NamedTuple, Self

import numpy as np
import torch
from torch import Tensor, nn

from reword.device import mixed_precision
from reword.errors import RewordError
from reword.progress import progress_bar
from reword.settings import Amount, PositiveFloat, PositiveInt, Settings, count_of
from reword.training import checkpoint
from reword.training.batches import batch_indices
from reword.training.checkpoint import Progress
from reword.training.record import Measures

log = logging.getLogger(__name__)


class Schedule(Settings):
    """An epoch is a count of Adam updates, a share of a pass over the data, or if null a pass."""

    epochs: PositiveInt
    steps_per_epoch: Amount | None
    batch_size: PositiveInt
    learning_rate: PositiveFloat
    decay_learning_rate: bool
    clip_norm: PositiveFloat


@dataclass(frozen=True)
class Job:
    """One training: what it is called, and what it runs with."""

    name: str
    seed: int
    device: torch.device
    scratch: Path
    checkpoint_seconds: float = 5.0  # the least time between checkpoints

    def seed_for(self, *keys: int) -> int:
        entropy = [self.seed, *self.name.encode(), *keys]
        return int(np.random.SeedSequence(entropy).generate_state(1)[0])

    def part(self, name: str) -> Self:
        """One of several trainings in a stage, with its own seeds and checkpoint."""
        return replace(self, name=f"{self.name} {name}", scratch=self.scratch / name)


class Batch(NamedTuple):
    indices: Tensor
    epoch: int  # counted from 1
    done: float  # the share of the schedule that lies behind
    step: int = 0


# Gives the loss to minimise, and figures to average over the epoch.
Objective = Callable[[Batch], tuple[Tensor, Measures]]


def train(
    model: nn.Module,
    lengths: Tensor,
    objective: Objective,
    validate: Callable[[], Measures],
    schedule: Schedule,
    job: Job,
    keep_best: str | None = None,
) -> Progress:
    """Train `model` in place on the examples whose `lengths` are given, resuming if possible.

    `keep_best` names a validation figure; the weights of its highest epoch are returned too.
    """
    one_pass = math.ceil(len(lengths) / schedule.batch_size)
    epoch_steps = count_of(schedule.steps_per_epoch or one_pass, one_pass)
    steps = schedule.epochs * epoch_steps
    optimizer = torch.optim.Adam(model.parameters(), schedule.learning_rate, fused=True)
    path = job.scratch / "checkpoint.pt"
    progress = Progress()
    if path.exists():
        progress = checkpoint.restore(path, model, optimizer)
        log.info("Resuming %s from step %d of %d.", job.name, progress.step, steps)

    batches = batch_indices(lengths, schedule.batch_size, job.seed_for(), progress.step)
    save_at = time.monotonic() + job.checkpoint_seconds
    model.train()
    with progress_bar(job.name, steps, "step", progress.step) as bar:
        for step in range(progress.step, steps):
            started = time.monotonic()
            # Seeding each step makes a resumed run equal an unbroken one, with no state to save.
            torch.manual_seed(job.seed_for(step))
            batch = Batch(next(batches), step // epoch_steps + 1, step / steps, step)
            for name, value in update(model, optimizer, objective, batch, schedule, job).items():
                progress.epoch_totals[name] = progress.epoch_totals.get(name, 0.0) + value
            progress.step = step + 1
            if progress.step % epoch_steps == 0:
                _close_epoch(model, validate, progress, epoch_steps, job, keep_best)
            progress.seconds += time.monotonic() - started
            bar.update()
            if (now := time.monotonic()) >= save_at:
                checkpoint.save(path, model, optimizer, progress)
                # Large models wait longer, so that saving takes about 1% of the time.
                save_at = now + max(job.checkpoint_seconds, 100 * (time.monotonic() - now))
    model.eval()
    return progress


def update(
    model: nn.Module,
    optimizer: torch.optim.Optimizer,
    objective: Objective,
    batch: Batch,
    schedule: Schedule,
    job: Job,
) -> Measures:
    with mixed_precision(job.device):
        loss, measures = objective(batch)
    optimizer.zero_grad()
    torch.autograd.backward(loss)
    norm = nn.utils.clip_grad_norm_(model.parameters(), schedule.clip_norm)
    if not (loss + norm).isfinite():
        raise RewordError(
            f"{job.name} diverged in epoch {batch.epoch}: the loss or its gradient is not finite. "
            f"Try a learning_rate below {schedule.learning_rate}."
        )
    if schedule.decay_learning_rate:
        optimizer.param_groups[0]["lr"] = schedule.learning_rate * _rise_and_fall(batch.done)
    optimizer.step()
    return {"loss": loss.item(), **measures}


def _close_epoch(
    model: nn.Module,
    validate: Callable[[], Measures],
    progress: Progress,
    epoch_steps: int,
    job: Job,
    keep_best: str | None,
) -> None:
    model.eval()
    with torch.no_grad(), mixed_precision(job.device):
        record = validate()
    model.train()
    record |= {name: total / epoch_steps for name, total in progress.epoch_totals.items()}
    if keep_best and all(record[keep_best] > earlier[keep_best] for earlier in progress.history):
        progress.best_weights = {k: v.to("cpu", copy=True) for k, v in model.state_dict().items()}
    progress.history.append(record)
    progress.epoch_totals = {}
    figures = ", ".join(f"{name} {value:.3f}" for name, value in record.items())
    log.info("%s, epoch %d: %s", job.name, len(progress.history), figures)


def _rise_and_fall(done: float) -> float:
    """Up from a tenth to the full rate over the first 5% of training, then down to zero."""
    return min(0.1 + 18 * done, (1 - done) / 0.95)
