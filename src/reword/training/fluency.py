"""Fine-tuning a pretrained encoder into the fluency scorer."""

from collections.abc import Sequence
from typing import Annotated

import torch
from sklearn.metrics import matthews_corrcoef
from torch import Tensor
from torch.nn import functional as F

from reword.reward.fluency import Fluency
from reword.settings import Limits
from reword.text.normalize import plain
from reword.training.checkpoint import Progress
from reword.training.loop import Batch, Job, Schedule, train
from reword.training.record import Measures

Examples = Sequence[tuple[str, bool]]


class FluencySettings(Schedule):
    model: Annotated[str, Limits(min_length=1)]


def fit_fluency(
    examples: Examples, development: Examples, settings: FluencySettings, job: Job
) -> tuple[Fluency, Progress]:
    """The last epoch is kept, so the development set only reports and never chooses."""
    torch.manual_seed(job.seed)
    scorer = Fluency(settings.model, job.device, torch.float32)
    # A few thousand sentences barely move the word vectors, a third of the weights to update.
    scorer.model.get_input_embeddings().requires_grad_(False)
    sentences = [plain(sentence) for sentence, _ in examples]
    labels = torch.tensor([int(label) for _, label in examples], device=job.device)

    def objective(batch: Batch) -> tuple[Tensor, Measures]:
        logits = scorer.logits([sentences[index] for index in batch.indices.tolist()])
        return F.cross_entropy(logits, labels[batch.indices]), {}

    def validate() -> Measures:
        predicted = scorer([sentence for sentence, _ in development]) > 0.5
        truth = [label for _, label in development]
        return {"matthews": float(matthews_corrcoef(truth, predicted.tolist()))}

    lengths = torch.tensor([len(sentence) for sentence in sentences])
    return scorer, train(scorer.model, lengths, objective, validate, settings, job)
