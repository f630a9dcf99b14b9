"""Teaching a student what the full-size scorers make of a sentence."""

import math

import torch
from torch import Tensor
from torch.nn import functional as F

from reword.models.student import FLUENCY_LEVELS
from reword.reward.similarity import cosine
from reword.reward.student import StudentReward
from reword.reward.teacher import Lessons
from reword.training.loop import Batch, Objective
from reword.training.record import Measures

_VECTOR_WEIGHT, _SIMILARITY_WEIGHT = 2, 10


def distillation(pupil: StudentReward, lessons: Lessons) -> Objective:
    def objective(batch: Batch) -> tuple[Tensor, Measures]:
        device = pupil.source_tokens.device
        taught = Lessons(*(part[batch.indices].to(device) for part in lessons))
        guess, _ = pupil.guess(taught.sources, taught.tokens)
        vectors = taught.vectors.float()
        similarity = cosine(vectors, pupil.source_vectors[taught.sources].float())
        closeness = cosine(guess.vectors, vectors).mean()
        error = guess.similarity - similarity
        # A normal error's mean size is sqrt(2 / pi) standard deviations.
        doubt = F.mse_loss(guess.similarity_spread, error.detach().abs() * math.sqrt(math.pi / 2))
        fluency = F.cross_entropy(guess.fluency_logits, _between_levels(taught.fluency))
        loss = (
            fluency
            + _VECTOR_WEIGHT * (1 - closeness)
            + _SIMILARITY_WEIGHT * (error.square().mean() + doubt)
        )
        return loss, {"vector_cosine": closeness.item(), "fluency_loss": fluency.item()}

    return objective


def _between_levels(fluency: Tensor) -> Tensor:
    """Each value as weights on the two levels around it, whose mean is that value."""
    levels = torch.arange(FLUENCY_LEVELS, device=fluency.device)
    return (1 - (fluency[:, None] * (FLUENCY_LEVELS - 1) - levels).abs()).clamp_min(0)
