"""The scores that need a model: the paper's reward, and an independent judge's similarity."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

import torch
from torch import Tensor

from reword.evaluation.metrics import Column
from reword.progress import in_chunks
from reword.reward.paraphrase import Reading, Reward, Rewards
from reword.reward.similarity import cosine

_CHUNK = 4096
_COLUMNS = ["judge_similarity", "reward", *(f"reward_{term}" for term in Rewards._fields[1:])]


class SourceVectors(NamedTuple):
    """Made once for a test set, and used for every system."""

    for_reward: Tensor
    for_judge: Tensor


class MeaningScorer:
    """Without a `reward`, it gives the judge's similarity alone, in a tenth of the time."""

    def __init__(
        self,
        sources: Sequence[str],
        reward: Reward | None,
        judge: Callable[[Sequence[str]], Tensor],
    ) -> None:
        # Sorted, so that a repeated source and its output fall in one chunk and are scored once.
        self._order = sorted(range(len(sources)), key=lambda i: (len(sources[i]), sources[i]))
        self._sources = [sources[i] for i in self._order]
        self._reward, self._judge = reward, judge

    def embed_sources(self) -> SourceVectors:
        encode = self._reward.encode if self._reward else lambda texts: torch.empty(len(texts), 0)
        parts = [
            (encode(self._sources[chunk]), self._judge(self._sources[chunk]))
            for chunk in in_chunks(self._sources, _CHUNK, "embed sources")
        ]
        return SourceVectors(*map(torch.cat, zip(*parts, strict=True)))

    def __call__(self, vectors: SourceVectors, outputs: Sequence[str]) -> dict[str, Column]:
        outputs = [outputs[i] for i in self._order]
        for_reward, for_judge = vectors
        parts = [
            self._score(self._sources[chunk], for_reward[chunk], for_judge[chunk], outputs[chunk])
            for chunk in in_chunks(outputs, _CHUNK, "score outputs")
        ]
        columns = torch.cat(parts, dim=1)[:, torch.tensor(self._order).argsort()].double().numpy()
        return dict(zip(_COLUMNS, columns, strict=False))

    def _score(
        self, sources: list[str], for_reward: Tensor, for_judge: Tensor, outputs: Sequence[str]
    ) -> Tensor:
        is_copy = outputs == sources
        judged = cosine(for_judge, for_judge if is_copy else self._judge(outputs))
        if not (reward := self._reward):
            return judged[None]
        reading = Reading(for_reward, reward.fluency(outputs)) if is_copy else reward.read(outputs)
        return torch.stack([judged, *reward(sources, for_reward, outputs, reading)])
