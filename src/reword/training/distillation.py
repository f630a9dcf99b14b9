"""Teaching a student what the full-size scorers make of a sentence."""

from torch import Tensor
from torch.nn import functional as F

from reword.reward.similarity import cosine
from reword.reward.student import StudentReward
from reword.reward.teacher import Lessons
from reword.training.loop import Batch, Objective
from reword.training.record import Measures

_VECTOR_WEIGHT, _SIMILARITY_WEIGHT = 4, 20


def distillation(pupil: StudentReward, lessons: Lessons) -> Objective:
    def objective(batch: Batch) -> tuple[Tensor, Measures]:
        device = pupil.source_tokens.device
        taught = Lessons(*(part[batch.indices].to(device) for part in lessons))
        guess, _ = pupil.guess(taught.sources, taught.tokens)
        vectors = taught.vectors.float()
        similarity = cosine(vectors, pupil.source_vectors[taught.sources].float())
        agreement = cosine(guess.vectors, vectors).mean()
        error = F.mse_loss(guess.similarity, similarity)
        fluency = F.binary_cross_entropy_with_logits(guess.fluency_logits, taught.fluency)
        loss = fluency + _VECTOR_WEIGHT * (1 - agreement) + _SIMILARITY_WEIGHT * error
        return loss, {"vector_cosine": agreement.item(), "fluency_loss": fluency.item()}

    return objective
