"""PUP (Siddique, Oymak and Hristidis, 2020), trained one phase at a time."""

from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import Annotated, Literal

import torch

from reword.device import describe
from reword.models.lstm import Seq2Seq, lengths_of
from reword.models.student import Student
from reword.reward.student import StudentReward
from reword.reward.teacher import Teacher
from reword.settings import Dropout, Limits, PositiveInt, Settings
from reword.systems.expert import load_episodes
from reword.systems.folder import ModelCard, has_network, load_network, load_weights, save_weights
from reword.systems.lstm_decoding import search, write
from reword.training.loop import Job, Schedule, train
from reword.training.progressive import EpisodeReward, ReinforceSettings, imitation, reinforcement
from reword.training.record import Measures, TrainingRecord


class PolicySettings(Settings):
    size: PositiveInt
    layers: PositiveInt
    dropout: Dropout
    valid_sentences: PositiveInt


class ExplorationSettings(Settings):
    kappa: Annotated[float, Limits(gt=0, le=1)]


@dataclass(frozen=True)
class Phase:
    name: Literal["pretrain", "transition", "drl"]
    schedule: Schedule
    # The folder that the phase before wrote; without one, the policy starts at random.
    previous: Path | None = None
    kappa: float = 1.0
    # The folder that distillation wrote; without one, the teacher scores the episodes.
    student: Path | None = None


def fit(
    folder: Path, expert: Path, teacher: Teacher, settings: PolicySettings, phase: Phase, job: Job
) -> None:
    """Run one phase. The folder gets the best weights of all phases so far, and the last."""
    corpus, reward = teacher.corpus, teacher.reward
    card = ModelCard(
        family="pup",
        architecture={key: getattr(settings, key) for key in ("size", "layers", "dropout")},
        words=corpus.vocabulary,
        max_length=corpus.max_length,
    )
    torch.manual_seed(job.seed)
    policy = card.build(Seq2Seq, job.device)
    if phase.previous:
        policy.load_state_dict(load_weights(phase.previous, "last"))
    record = TrainingRecord.load(phase.previous or expert)

    episodes = load_episodes(expert, corpus, job.device)
    if isinstance(phase.schedule, ReinforceSettings):
        omega_before = len(record.history.get("transition", []))
        scorer: EpisodeReward = teacher
        if phase.student and has_network(phase.student):
            scorer = StudentReward.of(load_network(Student, phase.student, job.device), teacher)
            record.minutes |= TrainingRecord.load(phase.student).minutes
        objective = reinforcement(
            policy,
            episodes,
            scorer,
            phase.schedule,
            epsilon=lambda epoch: phase.kappa ** (omega_before + epoch),
        )
    else:
        objective = imitation(policy, episodes)

    valid = corpus.valid[: settings.valid_sentences]
    valid_ids = card.vocabulary.encode(corpus.valid_words[: len(valid)]).to(job.device)
    valid_vectors = reward.encode(valid)

    def validate() -> Measures:
        rewards = reward(valid, valid_vectors, card.vocabulary.decode(write(policy, valid_ids)))
        return {f"valid_{name}": part.mean().item() for name, part in rewards._asdict().items()}

    lengths = lengths_of(episodes.sources)
    progress = train(policy, lengths, objective, validate, phase.schedule, job, "valid_reward")

    best = progress.best_weights
    if phase.previous and _best_reward(*record.history.values()) >= _best_reward(progress.history):
        best = load_weights(phase.previous)
    card.save(folder)
    save_weights(folder, best)
    save_weights(folder, policy.state_dict(), "last")
    record.add(phase.name, progress.seconds, progress.history, describe(job.device))
    record.save(folder)


generate = partial(search, Seq2Seq)


def _best_reward(*histories: list[Measures]) -> float:
    return max(epoch["valid_reward"] for history in histories for epoch in history)
