"""Distilling the reward into a student that can stand in for it during reinforcement learning.

A policy finds a student's blind spots. So in each round a scout, a copy of the warm start, trains
against the student, and the teacher marks what the scout then writes for the student to learn.
"""

import logging
import time
from pathlib import Path

import torch
from torch import Tensor

from reword.device import describe
from reword.files import read_json, write_json
from reword.models.lstm import Seq2Seq, lengths_of
from reword.models.student import Student
from reword.reward.student import StudentReward, agreement
from reword.reward.teacher import Lessons, Teacher, join
from reword.settings import Amount, PositiveInt, count_of
from reword.systems.expert import load_episodes, load_lessons
from reword.systems.folder import ModelCard, load_network, save_weights
from reword.systems.lstm_decoding import write
from reword.tensors import load_tensors, save_tensors
from reword.training.distillation import distillation
from reword.training.loop import Job, Schedule, train
from reword.training.progressive import MEAN_EPSILON, ReinforceSettings, reinforcement
from reword.training.record import TrainingRecord

log = logging.getLogger(__name__)


class StudentSettings(Schedule):
    """The schedule is that of each time the student studies: at first, and after every round."""

    enabled: bool
    size: PositiveInt
    layers: PositiveInt
    rounds: PositiveInt
    lessons_per_round: Amount
    scout: ReinforceSettings


def fit(
    folder: Path,
    expert: Path,
    warm_start: Path,
    teacher: Teacher,
    settings: StudentSettings,
    job: Job,
) -> None:
    corpus, word_vectors = teacher.corpus, teacher.vectors.words
    shape = {"size": settings.size, "layers": settings.layers, "vector_size": word_vectors.shape[1]}
    card = ModelCard(
        family="student", architecture=shape, words=corpus.vocabulary, max_length=corpus.max_length
    )
    torch.manual_seed(job.seed)
    student, scout = card.build(Student, job.device), load_network(Seq2Seq, warm_start, job.device)
    student.start_from(word_vectors, scout.decoder.embedding.weight)
    pupil = StudentReward.of(student, teacher)
    episodes, lessons = load_episodes(expert, corpus, job.device), load_lessons(expert)
    scouting = reinforcement(scout, episodes, pupil, settings.scout, lambda _: MEAN_EPSILON)

    def study(name: str) -> float:
        # The student reads padding too, so lessons gain nothing from being grouped by length.
        alike, objective = torch.zeros(len(lessons.tokens)), distillation(pupil, lessons)
        return train(student, alike, objective, dict, settings, job.part(name)).seconds

    lengths = lengths_of(episodes.sources)
    count = count_of(settings.lessons_per_round, len(lengths))
    seconds, history = study("study-0"), []
    for number in range(1, settings.rounds + 1):
        part = job.part(f"scout-{number}")
        seconds += train(scout, lengths, scouting, dict, settings.scout, part).seconds
        found, marking = _mark(scout, episodes.sources, teacher, count, part)
        reward, score = found.rewards.mean().item(), agreement(pupil, found)
        history.append({"reward": reward, "agreement": score})
        log.info("Round %d: scout's reward %.3f, student's agreement %.3f.", number, reward, score)
        lessons = join([lessons, found])
        seconds += marking + study(f"study-{number}")

    card.save(folder)
    save_weights(folder, student.state_dict())
    record = TrainingRecord(minutes=TrainingRecord.load(warm_start).minutes)
    record.add("distil", seconds, history, describe(job.device))
    record.save(folder)


def _mark(
    scout: Seq2Seq, sources: Tensor, teacher: Teacher, count: int, job: Job
) -> tuple[Lessons, float]:
    """The scout's paraphrases of random sources and the seconds taken, kept for resuming."""
    path, cost = job.scratch / "lessons.safetensors", job.scratch / "seconds.json"
    if not path.exists():
        started = time.monotonic()
        torch.manual_seed(job.seed_for())
        chosen = torch.randperm(len(sources))[:count]
        lessons = teacher.mark_all(chosen, lambda rows: write(scout, sources[rows], MEAN_EPSILON))
        write_json(cost, time.monotonic() - started)
        save_tensors(lessons, path)
    return load_tensors(Lessons, path), read_json(cost)
