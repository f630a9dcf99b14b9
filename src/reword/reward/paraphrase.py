"""PUP's reward: equations 3 to 7 of the paper."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import NamedTuple

import torch
from torch import Tensor

from reword.reward.similarity import cosine
from reword.settings import Fraction, Settings
from reword.text.normalize import plain
from reword.text.overlap import bleu_tokens, sentence_bleu


class RewardSettings(Settings):
    alpha: Fraction
    beta: Fraction
    gamma: Fraction
    tau_min: Fraction
    tau_max: Fraction
    lambda_min: Fraction

    def __post_init__(self) -> None:
        if self.tau_min >= self.tau_max:
            raise ValueError(f"tau_min ({self.tau_min}) must be below tau_max ({self.tau_max})")


class Rewards(NamedTuple):
    """Each output's reward, and its three terms after their thresholds."""

    reward: Tensor
    similarity: Tensor
    fluency: Tensor
    diversity: Tensor


class Reading(NamedTuple):
    """What the two scorers make of each sentence."""

    vectors: Tensor
    fluency: Tensor


@dataclass(frozen=True)
class Reward:
    settings: RewardSettings
    encode: Callable[[Sequence[str]], Tensor]
    fluency: Callable[[Sequence[str]], Tensor]

    def __call__(
        self,
        sources: Sequence[str],
        source_vectors: Tensor,
        outputs: Sequence[str],
        reading: Reading | None = None,
    ) -> Rewards:
        """`source_vectors` is `encode(sources)`, and `reading`, if known, is `read(outputs)`."""
        vectors, fluency = reading or self.read(outputs)
        return combine(
            self.settings,
            cosine(source_vectors, vectors),
            fluency,
            torch.tensor([diversity(*pair) for pair in zip(sources, outputs, strict=True)]),
        )

    def read(self, sentences: Sequence[str]) -> Reading:
        return Reading(self.encode(sentences), self.fluency(sentences))


def diversity(source: str, output: str) -> float:
    """The mean of 1 - BLEU-1 and 1 - BLEU-2."""
    written, read = bleu_tokens(plain(output)), bleu_tokens(plain(source))
    return 1 - (sentence_bleu(written, read, 1) + sentence_bleu(written, read, 2)) / 2


def combine(
    settings: RewardSettings, similarity: Tensor, fluency: Tensor, diversity: Tensor
) -> Rewards:
    related, fluent = similarity >= settings.tau_min, fluency >= settings.lambda_min
    similarity = similarity.where(related & (similarity <= settings.tau_max), 0)  # equation 5
    fluency = fluency.where(fluent, 0)  # equation 6
    diversity = diversity.where(related & fluent, 0)  # equation 7
    total = settings.alpha * similarity + settings.beta * fluency + settings.gamma * diversity
    return Rewards(total, similarity, fluency, diversity)
