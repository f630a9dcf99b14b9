"""The peer of benchmarks/search.py: one chain at a time, as UPSA's and CGMH's programs run.

Each step scores its candidates as whole sentences, in one batch and in fp32. It takes the same
steps as our search, from the same shortlists. A test holds the two to the same scores and outputs
when ours is in fp32 and drops no filling.
"""

from collections.abc import Iterable, Iterator
from typing import Any

import numpy as np
import torch

from reword.editing.slots import Fillings, Request, Sentence, Slot
from reword.editing.walk import Asking
from reword.models.language import CorpusModels, LanguageModel
from reword.text.symbols import EOS, SOS, SPECIALS, UNK


class Forgetful(dict[Slot, Fillings]):
    """In place of a walk's memory of slots, it holds the last one alone."""

    def __setitem__(self, slot: Slot, fillings: Fillings) -> None:
        self.clear()
        super().__setitem__(slot, fillings)


def one_at_a_time(walks: Iterable[Asking[Sentence]], models: CorpusModels) -> Iterator[Sentence]:
    for walk in walks:
        try:
            request = next(walk)
            while True:
                request = walk.send(fill_one(models, request))
        except StopIteration as end:
            yield end.value


@torch.inference_mode()
def fill_one(models: CorpusModels, request: Request) -> Fillings:
    slot, constraint = request
    words = set(slot.offered)
    if slot.shortlist:
        both_ways = _next(models.forwards, slot.left) + _next(models.backwards, slot.right[::-1])
        ordinary = both_ways[len(SPECIALS) :]
        likeliest = ordinary.topk(min(slot.shortlist, len(ordinary))).indices + len(SPECIALS)
        words.update(likeliest.tolist())
    sentences = [[*slot.left, word, *slot.right, EOS] for word in sorted(words)]
    scores = models.forwards.log_likelihood(_ids(models.forwards, sentences))
    tried = np.array(sorted(words))
    totals = scores.cpu().double().numpy() + constraint(slot, tried)
    return Fillings(tried[totals > -np.inf], totals[totals > -np.inf])


def _next(model: LanguageModel, words: Sentence) -> torch.Tensor:
    outputs, _ = model.read(_ids(model, [[SOS, *words]]))
    return model.next_words(outputs[:, -1])[0]


def _ids(model: LanguageModel, rows: Any) -> torch.Tensor:
    ids = torch.tensor(rows, device=model.embedding.weight.device)
    return ids.masked_fill(ids >= model.embedding.num_embeddings, UNK)
