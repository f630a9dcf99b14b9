"""RIPER's loss: cross-entropy, plus a rewarded cross-entropy of the model's own draws."""

from collections.abc import Sequence

import torch
from torch import Tensor

from reword.decoding.blocks import draw_words
from reword.models.convolutional import Conv2Seq
from reword.models.lstm import sum_by_row
from reword.models.softmax import chosen_log_probs
from reword.text.overlap import sentence_bleu
from reword.text.seqratio import seqratio
from reword.text.symbols import PAD
from reword.text.vocabulary import Vocabulary, Words
from reword.training.loop import Batch, Objective
from reword.training.record import Measures
from reword.training.supervised import Pairs


def mixed(model: Conv2Seq, pairs: Pairs, vocabulary: Vocabulary) -> Objective:
    """As in the paper, both terms read one teacher-forced output, and there is no baseline."""

    def objective(batch: Batch) -> tuple[Tensor, Measures]:
        sources, targets = pairs.take(batch.indices)
        real = targets != PAD
        logits = model(sources, targets)
        probabilities = logits.detach().softmax(1, dtype=torch.float32)
        rows = torch.arange(len(logits), device=logits.device)
        drawn = draw_words(probabilities, rows)
        texts = (vocabulary.tokens(ids) for ids in (targets.masked_scatter(real, drawn), targets))
        rewards = logits.new_tensor(alternating_reward(batch.step, *texts), dtype=torch.float32)
        chosen = torch.cat([targets[real], drawn])
        truth, own = chosen_log_probs(logits, probabilities, rows.repeat(2), chosen).chunk(2)
        loss = -(truth.sum() + (rewards * sum_by_row(own, real)).sum()) / len(rows)
        return loss, {"cross_entropy": -truth.mean().item(), "reward": rewards.mean().item()}

    return objective


def alternating_reward(
    step: int, outputs: Sequence[Words], targets: Sequence[Words]
) -> list[float]:
    """Bigram BLEU on even steps, and `seqratio` on odd ones."""
    if step % 2:
        return list(seqratio(outputs, targets))
    return [sentence_bleu(*pair, order=2) for pair in zip(outputs, targets, strict=True)]
