"""PUP (Siddique, Oymak and Hristidis, 2020), trained one phase at a time."""

from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import Annotated, Literal

import torch
from pydantic import Field, PositiveFloat, PositiveInt
from torch import Tensor

from reword.corpora.corpus import Corpus
from reword.device import describe
from reword.models.lstm import Seq2Seq
from reword.reward.paraphrase import Reward
from reword.settings import Settings
from reword.systems.expert import Expert
from reword.systems.folder import ModelCard, load_weights, save_weights
from reword.systems.lstm_decoding import greedy, search
from reword.text.symbols import PAD
from reword.text.vocabulary import Vocabulary
from reword.training.loop import Batch, Job, Objective, Schedule, train
from reword.training.progressive import Episodes, hand_over, imitation_loss, reinforce_loss
from reword.training.record import Measures, TrainingRecord


class PolicySettings(Settings):
    size: PositiveInt
    layers: PositiveInt
    dropout: Annotated[float, Field(ge=0, lt=1)]
    valid_sentences: PositiveInt


class ExplorationSettings(Settings):
    kappa: Annotated[float, Field(gt=0, le=1)]


class ReinforceSettings(Schedule):
    baseline: bool


class TransitionSettings(ReinforceSettings):
    slow_down: PositiveFloat


@dataclass(frozen=True)
class Phase:
    name: Literal["pretrain", "transition", "drl"]
    schedule: Schedule
    # The folder that the phase before wrote; without one, the policy starts at random.
    previous: Path | None = None
    kappa: float = 1.0


def fit(
    folder: Path,
    corpus: Corpus,
    expert: Path,
    reward: Reward,
    settings: PolicySettings,
    phase: Phase,
    job: Job,
) -> None:
    """Run one phase. The folder gets the best weights of all phases so far, and the last."""
    card = ModelCard(
        family="pup",
        architecture=settings.model_dump(exclude={"valid_sentences"}),
        words=corpus.vocabulary,
        max_length=corpus.max_length,
    )
    torch.manual_seed(job.seed)
    policy = card.build(Seq2Seq, job.device)
    if phase.previous:
        policy.load_state_dict(load_weights(phase.previous, "last"))
    record = TrainingRecord.load(phase.previous or expert)
    omega_before = len(record.history.get("transition", []))

    sources = card.vocabulary.encode(corpus.train_words)
    objective = _objective(
        policy, corpus, card.vocabulary, Expert.load(expert), reward, phase, omega_before, job
    )
    valid = corpus.valid[: settings.valid_sentences]
    valid_ids = card.vocabulary.encode(corpus.valid_words[: len(valid)]).to(job.device)
    valid_vectors = reward.encode(valid)

    def validate() -> Measures:
        rewards = reward(valid, valid_vectors, card.vocabulary.decode(greedy(policy, valid_ids)))
        return {f"valid_{name}": part.mean().item() for name, part in rewards._asdict().items()}

    lengths = (sources != PAD).sum(1)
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


def _objective(
    policy: Seq2Seq,
    corpus: Corpus,
    vocabulary: Vocabulary,
    expert: Expert,
    reward: Reward,
    phase: Phase,
    omega_before: int,
    job: Job,
) -> Objective:
    everything = Episodes(vocabulary.encode(corpus.train_words), expert.tokens, expert.rewards)
    schedule = phase.schedule

    def objective(batch: Batch) -> tuple[Tensor, Measures]:
        episodes = Episodes(*(part[batch.indices].to(job.device) for part in everything))
        if not isinstance(schedule, ReinforceSettings):
            return imitation_loss(policy, episodes)

        def score(tokens: Tensor) -> Tensor:
            sources = [corpus.train[index] for index in batch.indices.tolist()]
            vectors = expert.source_vectors[batch.indices].float()
            return reward(sources, vectors, vocabulary.decode(tokens)).reward.to(job.device)

        omega = omega_before + batch.epoch
        guide = None
        if isinstance(schedule, TransitionSettings):
            guide = hand_over(episodes.expert_tokens, omega, schedule.slow_down)
        return reinforce_loss(policy, episodes, score, phase.kappa**omega, guide, schedule.baseline)

    return objective


def _best_reward(*histories: list[Measures]) -> float:
    return max(epoch["valid_reward"] for history in histories for epoch in history)
