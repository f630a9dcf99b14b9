"""What both loops of a benchmark work on: a corpus, a warm start, and the scorers."""

import copy
import time
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

import torch
from plain_pup import BATCH_SIZE, CLIP_NORM, plain_trainer
from torch import Tensor

from reword.device import tune_cpu
from reword.models.lstm import Seq2Seq
from reword.models.student import Student
from reword.reward.teacher import Teacher
from reword.text.symbols import PAD
from reword.training.batches import batch_indices
from reword.training.episodes import Episodes
from reword.training.loop import Batch, Job, update
from reword.training.progressive import (
    MEAN_EPSILON,
    EpisodeReward,
    ReinforceSettings,
    reinforcement,
)


@dataclass(frozen=True)
class Loop:
    policy: Seq2Seq
    # Makes one update, and gives its number of episodes.
    step: Callable[[], int]

    def run_for(self, seconds: float) -> tuple[int, float]:
        """The episodes made and the seconds taken, which end with a whole update."""
        episodes, started = 0, time.perf_counter()
        while not episodes or time.perf_counter() - started < seconds:
            episodes += self.step()
        if torch.cuda.is_available():
            torch.cuda.synchronize()
        return episodes, time.perf_counter() - started


@dataclass(frozen=True)
class Arena:
    description: str
    # The full-size scorers, in fp32.
    teacher: Teacher
    student: Student
    warm_start: Seq2Seq
    episodes: Episodes
    # The batches that the pipeline trains on.
    schedule: ReinforceSettings

    @property
    def job(self) -> Job:
        return Job("benchmark", 0, self.episodes.sources.device, Path())

    def plain_loop(self, learning_rate: float) -> Loop:
        policy, teacher = self._fresh_policy(), self.teacher
        step = plain_trainer(
            policy,
            teacher.corpus.train,
            teacher.vocabulary,
            self.episodes,
            teacher.reward,
            MEAN_EPSILON,
            learning_rate,
        )
        return Loop(policy, self._feed(step, BATCH_SIZE, samples=1))

    def our_loop(self, reward: EpisodeReward, schedule: ReinforceSettings) -> Loop:
        policy = self._fresh_policy()
        optimizer = torch.optim.Adam(policy.parameters(), schedule.learning_rate, fused=True)
        objective = reinforcement(policy, self.episodes, reward, schedule, lambda _: MEAN_EPSILON)

        def step(indices: Tensor) -> None:
            update(policy, optimizer, objective, Batch(indices, 1, 0.0), schedule, self.job)

        return Loop(policy, self._feed(step, schedule.batch_size, schedule.samples))

    def _fresh_policy(self) -> Seq2Seq:
        # `to` gathers a copied LSTM's weights into the one buffer that cuDNN wants.
        return copy.deepcopy(self.warm_start).to(self.job.device).train()

    def _feed(self, step: Callable[[Tensor], None], size: int, samples: int) -> Callable[[], int]:
        batches = batch_indices((self.episodes.sources != PAD).sum(1).cpu(), size, seed=0)

        def next_step() -> int:
            step(indices := next(batches))
            return len(indices) * samples

        return next_step


def batches_of(size: int, samples: int, learning_rate: float) -> ReinforceSettings:
    return ReinforceSettings(
        epochs=1,
        steps_per_epoch=None,
        batch_size=size,
        samples=samples,
        learning_rate=learning_rate,
        decay_learning_rate=False,
        clip_norm=CLIP_NORM,
        baseline="samples" if samples > 1 else "vae",
    )


def start() -> torch.device:
    """Set the process up as a stage would, for both loops alike."""
    tune_cpu()
    torch.manual_seed(0)
    return torch.device("cuda" if torch.cuda.is_available() else "cpu")
