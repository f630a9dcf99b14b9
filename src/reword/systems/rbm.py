"""R-RL, RbM-SL and RbM-IRL: reinforcement of a pointer-generator that likelihood has trained."""

from collections.abc import Iterator
from dataclasses import replace

import numpy as np
import torch
from torch import Tensor, nn

from reword.models.copying import CopyingModel
from reword.models.matcher import Matcher
from reword.reward.token_overlap import token_rouge2
from reword.systems.supervised_settings import RbmSettings
from reword.training import matching
from reword.training.checkpoint import Progress
from reword.training.loop import Job, Objective, Schedule, train
from reword.training.supervised import Pairs


def tune(
    generator: CopyingModel, pairs: Pairs, rejected: Pairs, settings: RbmSettings, job: Job
) -> Iterator[tuple[str, Progress]]:
    """Train `generator` in place, and give the name and progress of each phase."""

    def phase(
        name: str, model: nn.Module, objective: Objective, schedule: Schedule
    ) -> tuple[str, Progress]:
        return name, train(model, pairs.lengths, objective, dict, schedule, job.part(name))

    def reinforce(reward: matching.PairReward, unpaired: Tensor | None = None) -> Objective:
        return matching.shaped_reinforcement(generator, pairs, reward, settings.tuning, unpaired)

    if not (evaluator := settings.evaluator):
        by_rouge = reinforce(lambda _, references, outputs: token_rouge2(references, outputs))
        yield phase("tuning", generator, by_rouge, settings.tuning)
        return
    vectors = pairs.word_vectors(generator.embedding.num_embeddings, evaluator.vector_size)
    torch.manual_seed(job.seed)
    matcher = Matcher(vectors, evaluator.size).to(job.device)
    reward = matching.matching_reward(matcher)
    if settings.reward == "supervised":
        classify = matching.classification(matcher, pairs, rejected)
        yield phase("evaluator", matcher, classify, evaluator)
        yield phase("tuning", generator, reinforce(reward, rejected.sources), settings.tuning)
        return
    slopes = np.linspace(evaluator.first_steepness, evaluator.last_steepness, evaluator.turns)
    for turn, slope in enumerate(slopes.tolist(), 1):
        separate = matching.max_margin(matcher, generator, pairs, slope)
        yield phase(f"evaluator-{turn}", matcher, separate, _one_turn(evaluator, len(slopes)))
        schedule = _one_turn(settings.tuning, len(slopes))
        yield phase(f"tuning-{turn}", generator, reinforce(reward), schedule)


def _one_turn(schedule: Schedule, turns: int) -> Schedule:
    return replace(schedule, epochs=max(1, schedule.epochs // turns))
