"""The scores that need a model: the paper's reward, and an independent judge's similarity."""

from collections.abc import Callable, Sequence

import torch
from torch import Tensor

from reword.evaluation.metrics import Column
from reword.progress import in_chunks
from reword.reward.paraphrase import Reward
from reword.reward.similarity import cosine

_CHUNK = 4096


class MeaningScorer:
    """Embeds the sources once, to score any number of systems against them."""

    def __init__(
        self, sources: Sequence[str], reward: Reward, judge: Callable[[Sequence[str]], Tensor]
    ) -> None:
        # Sorted, so that a repeated source and its output fall in one chunk and are scored once.
        self._order = sorted(range(len(sources)), key=lambda i: (len(sources[i]), sources[i]))
        self._sources = [sources[i] for i in self._order]
        self._reward, self._judge = reward, judge
        self._vectors = [
            (reward.encode(self._sources[chunk]), judge(self._sources[chunk]))
            for chunk in in_chunks(sources, _CHUNK, "embed sources")
        ]

    def __call__(self, outputs: Sequence[str]) -> dict[str, Column]:
        outputs = [outputs[i] for i in self._order]
        parts = []
        chunks = in_chunks(outputs, _CHUNK, "score outputs")
        for chunk, (for_reward, for_judge) in zip(chunks, self._vectors, strict=True):
            rewards = self._reward(self._sources[chunk], for_reward, outputs[chunk])
            parts.append(torch.stack([cosine(for_judge, self._judge(outputs[chunk])), *rewards]))
        columns = torch.cat(parts, dim=1)[:, torch.tensor(self._order).argsort()].double().numpy()
        names = [
            "judge_similarity",
            "reward",
            "reward_similarity",
            "reward_fluency",
            "reward_diversity",
        ]
        return dict(zip(names, columns, strict=True))
