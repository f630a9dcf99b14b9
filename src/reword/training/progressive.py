"""Algorithm 1 of the PUP paper: the hand-over from the VAE to the policy, and the update."""

from collections.abc import Callable
from functools import partial
from typing import Literal

import torch
from torch import Tensor

from reword.decoding.sampler import Guide
from reword.models.lstm import Seq2Seq, shift_right
from reword.settings import PositiveFloat, PositiveInt
from reword.text.symbols import EOS, PAD
from reword.training.actor import Actor
from reword.training.episodes import Episodes
from reword.training.loop import Batch, Objective, Schedule
from reword.training.record import Measures

# The mean chance of exploring over the paper's schedule, 0.9995 ** (1 to 2,000).
MEAN_EPSILON = 0.63

# Takes the number of each episode's source and the tokens written; gives the rewards.
EpisodeReward = Callable[[Tensor, Tensor], Tensor]


class ReinforceSettings(Schedule):
    """A batch has `batch_size` sources, and `samples` episodes for each."""

    samples: PositiveInt
    # The paper's baseline is the VAE's reward. The other is the mean of a source's samples.
    baseline: Literal["vae", "samples"]

    def __post_init__(self) -> None:
        if self.baseline == "samples" and self.samples < 2:
            raise ValueError("`baseline: samples` needs `samples` to be at least 2")


class TransitionSettings(ReinforceSettings):
    slow_down: PositiveFloat


def imitation(policy: Seq2Seq, episodes: Episodes) -> Objective:
    return lambda batch: imitation_loss(policy, Episodes(*(p[batch.indices] for p in episodes)))


def reinforcement(
    policy: Seq2Seq,
    episodes: Episodes,
    reward: EpisodeReward,
    settings: ReinforceSettings,
    epsilon: Callable[[int], float],
) -> Objective:
    """`epsilon` gives the chance of exploring in each epoch of this phase."""
    actor = Actor(policy, settings.samples)

    def objective(batch: Batch) -> tuple[Tensor, Measures]:
        each = batch.indices.repeat_interleave(settings.samples).to(episodes.sources.device)
        guide = None
        if isinstance(settings, TransitionSettings):
            guide = hand_over(episodes.expert_tokens[each], batch.epoch, settings.slow_down)
        return reinforce_loss(
            actor,
            episodes.sources[batch.indices],
            partial(reward, each),
            epsilon(batch.epoch),
            episodes.expert_rewards[each] if settings.baseline == "vae" else None,
            guide,
        )

    return objective


def imitation_loss(policy: Seq2Seq, episodes: Episodes) -> tuple[Tensor, Measures]:
    """The pre-train phase: every action is the VAE's, weighted by the VAE's reward."""
    tokens, state = episodes.expert_tokens, policy.start(episodes.sources)
    log_likelihood = policy.decoder.log_likelihood(shift_right(tokens), tokens, state)
    return _policy_gradient_loss(log_likelihood, tokens, episodes.expert_rewards)


def reinforce_loss(
    actor: Actor,
    sources: Tensor,
    reward: Callable[[Tensor], Tensor],
    epsilon: float,
    baselines: Tensor | None,
    guide: Guide | None = None,
) -> tuple[Tensor, Measures]:
    """The transition phase if there is a `guide`, else the DRL phase.

    `baselines` and `guide` have a row for each episode. With None for `baselines`, an episode is
    measured against its source's mean, so that a policy is never pushed away from all it writes.
    """
    tokens, log_likelihood = actor(sources, epsilon, guide)
    rewards = reward(tokens)
    if baselines is None:
        baselines = sample_means(rewards, len(sources))
    loss, measures = _policy_gradient_loss(log_likelihood, tokens, rewards - baselines)
    return loss, {"reward": rewards.mean().item(), "epsilon": epsilon, **measures}


def sample_means(rewards: Tensor, sources: int) -> Tensor:
    """For each episode, the mean reward of all that share its source."""
    by_source = rewards.view(sources, -1)
    return by_source.mean(1).repeat_interleave(by_source.shape[1])


def _policy_gradient_loss(
    log_likelihood: Tensor, tokens: Tensor, advantages: Tensor
) -> tuple[Tensor, Measures]:
    """Equation 9, averaged over the batch."""
    # Surprisal near zero shows a policy that has stopped exploring.
    surprisal = -log_likelihood.sum() / (tokens != PAD).sum()
    return -(advantages * log_likelihood).mean(), {"surprisal": surprisal.item()}


def hand_over(expert_tokens: Tensor, omega: int, slow_down: float) -> Guide:
    """Lines 3 to 6: the VAE writes the first m - omega tokens and is read with chance delta."""
    m = (expert_tokens != PAD).sum(1, keepdim=True)
    i = torch.arange(1, expert_tokens.shape[1] + 1, device=expert_tokens.device)
    # Token i is read at step i + 1, and only if the VAE has a word there.
    chance = delta(m, i + 1, omega, slow_down)
    is_word = (expert_tokens != PAD) & (expert_tokens != EOS)
    return Guide(expert_tokens, i <= m - omega, is_word & (torch.rand_like(chance) < chance))


def delta(m: Tensor, i: Tensor, omega: int, slow_down: float) -> Tensor:
    return torch.sigmoid(m - i - omega / slow_down)
