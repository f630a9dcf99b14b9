"""Algorithm 1 of the PUP paper: the hand-over from the VAE to the policy, and the update."""

from collections.abc import Callable
from typing import NamedTuple

import torch
from torch import Tensor

from reword.decoding.sampler import Guide, Rollout, sample
from reword.models.lstm import Seq2Seq, shift_right
from reword.text.symbols import EOS, PAD
from reword.training.record import Measures


class Episodes(NamedTuple):
    """Sources, with the VAE's paraphrase of each and the reward that it earned."""

    sources: Tensor
    expert_tokens: Tensor
    expert_rewards: Tensor


def imitation_loss(policy: Seq2Seq, episodes: Episodes) -> tuple[Tensor, Measures]:
    """The pre-train phase: every action is the VAE's, weighted by the VAE's reward."""
    rollout = Rollout(shift_right(episodes.expert_tokens), episodes.expert_tokens)
    return policy_gradient_loss(policy, episodes.sources, rollout, episodes.expert_rewards)


def reinforce_loss(
    policy: Seq2Seq,
    episodes: Episodes,
    reward: Callable[[Tensor], Tensor],
    epsilon: float,
    guide: Guide | None,
    baseline: bool,
) -> tuple[Tensor, Measures]:
    """The transition phase if there is a `guide`, else the DRL phase."""
    # Acting without gradients, then scoring the actions in one pass, gives Algorithm 1's
    # gradient without keeping a graph for every token.
    policy.eval()
    with torch.no_grad():
        state = policy.start(episodes.sources)
    rollout = sample(policy.decoder.step, state, episodes.sources.shape[1], epsilon, guide)
    policy.train()
    rewards = reward(rollout.tokens)
    advantages = rewards - episodes.expert_rewards if baseline else rewards
    loss, measures = policy_gradient_loss(policy, episodes.sources, rollout, advantages)
    return loss, {"reward": rewards.mean().item(), "epsilon": epsilon, **measures}


def policy_gradient_loss(
    policy: Seq2Seq, sources: Tensor, rollout: Rollout, advantages: Tensor
) -> tuple[Tensor, Measures]:
    """Equation 9, averaged over the batch."""
    log_likelihood = policy.decoder.log_likelihood(*rollout, policy.start(sources))
    # Surprisal near zero shows a policy that has stopped exploring.
    surprisal = -log_likelihood.sum() / (rollout.tokens != PAD).sum()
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
