"""The reward as a student estimates it: from token ids, without leaving the device."""

from dataclasses import dataclass
from typing import Self

import torch
from scipy.stats import spearmanr
from torch import Tensor

from reword.models.student import FLUENCY_LEVELS, Guess, Student
from reword.reward.paraphrase import RewardSettings, combine
from reword.reward.teacher import Lessons, Teacher
from reword.reward.token_overlap import token_diversity
from reword.text.vocabulary import Vocabulary

# Diversity compares with the whole source. Past this many times an output's greatest length,
# the brevity penalty has put it within 0.05 of its limit.
_SOURCE_LENGTHS = 4
_QUANTILES = 16


@dataclass(frozen=True)
class StudentReward:
    settings: RewardSettings
    student: Student
    source_tokens: Tensor
    source_vectors: Tensor

    @classmethod
    def of(cls, student: Student, teacher: Teacher) -> Self:
        corpus, device = teacher.corpus, student.weigh.weight.device
        whole = Vocabulary(corpus.vocabulary, _SOURCE_LENGTHS * corpus.max_length)
        tokens, vectors = whole.encode(corpus.train_words), teacher.vectors.sentences
        return cls(teacher.reward.settings, student, tokens.to(device), vectors.to(device))

    @torch.no_grad()
    def __call__(self, sources: Tensor, tokens: Tensor) -> Tensor:
        episodes, places = torch.cat([sources[:, None], tokens], 1).unique(
            dim=0, return_inverse=True
        )
        guess, diversity = self.guess(episodes[:, 0], episodes[:, 1:])
        return _expected_reward(self.settings, guess, diversity)[places]

    def guess(self, sources: Tensor, tokens: Tensor) -> tuple[Guess, Tensor]:
        """The student's reading of each paraphrase, and its diversity."""
        diversity = token_diversity(self.source_tokens[sources], tokens)
        return self.student(tokens, self.source_vectors[sources].float(), diversity), diversity


def _expected_reward(settings: RewardSettings, guess: Guess, diversity: Tensor) -> Tensor:
    """Averaged over the student's doubt, or a policy would learn to sit on the thresholds."""
    device = diversity.device
    errors = torch.special.ndtri((torch.arange(_QUANTILES, device=device) + 0.5) / _QUANTILES)
    similarity = guess.similarity[:, None] + guess.similarity_spread[:, None] * errors
    fluency = torch.linspace(0, 1, FLUENCY_LEVELS, device=device)
    rewards = combine(settings, similarity[..., None], fluency, diversity[:, None, None]).reward
    return (rewards.mean(1) * guess.fluency_logits.softmax(1)).sum(1)


def agreement(pupil: StudentReward, lessons: Lessons) -> float:
    """Spearman's correlation of the student's rewards with the teacher's; 0 if either is flat."""
    sources, tokens = (part.to(pupil.source_tokens.device).split(1024) for part in lessons[:2])
    rewards = torch.cat(list(map(pupil, sources, tokens))).cpu()
    if not (rewards.std() > 0 and lessons.rewards.std() > 0):
        return 0.0
    return float(spearmanr(rewards, lessons.rewards).statistic)
