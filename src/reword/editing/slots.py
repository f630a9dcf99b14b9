"""The language models' side of a walk: what could fill a gap, and how likely each result is."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

import numpy as np
import torch
from numpy.typing import NDArray
from torch import Tensor

from reword.decoding.blocks import top_words
from reword.editing.endings import EndingReader
from reword.models.language import CorpusModels, LanguageModel
from reword.models.lstm import State
from reword.text.symbols import EOS, PAD, SOS, SPECIALS, UNK

# Word ids. One past the vocabulary stands for an unknown word of the source.
Sentence = tuple[int, ...]


class Slot(NamedTuple):
    """A gap for one word: any of the `shortlist` likeliest there, or of those `offered`."""

    left: Sentence
    right: Sentence
    shortlist: int
    offered: Sentence = ()


class Fillings(NamedTuple):
    words: NDArray[np.int64]  # in rising order
    scores: NDArray[np.float64]  # the log score of the whole sentence with each word


# The log of what a walk seeks besides probability, for each of the words that could fill a slot.
Constraint = Callable[[Slot, NDArray[np.int64]], NDArray[np.float64]]


class Request(NamedTuple):
    slot: Slot
    constraint: Constraint


@torch.inference_mode()
def fill(models: CorpusModels, reader: EndingReader, requests: Sequence[Request]) -> list[Fillings]:
    """Score each slot's fillings. What precedes a gap is read once for all of them."""
    forwards, slots = models.forwards, [request.slot for request in requests]
    lefts = _ids(forwards, [(SOS, *slot.left) for slot in slots])
    outputs, state = forwards.read_padded(lefts)
    next_words = forwards.next_words(_top_layer(state))
    shortlists = _shortlists(models.backwards, slots, next_words)
    constraints = [
        ask.constraint(ask.slot, words) for ask, words in zip(requests, shortlists, strict=True)
    ]

    # From here on there is a row for each filling, and `owners` gives the number of its slot.
    counts = list(map(len, shortlists))
    owners = torch.arange(len(slots)).repeat_interleave(torch.tensor(counts)).to(lefts.device)
    words = _ids(forwards, [np.concatenate(shortlists).tolist()])[0]
    scores = (
        forwards.log_probs_of(lefts[:, 1:], outputs[:, :-1])[owners] + next_words[owners, words]
    )
    scores += torch.from_numpy(np.concatenate(constraints)).to(scores)
    endings = _ids(forwards, [(*slot.right, EOS) for slot in slots])
    totals = reader(state, endings, owners, words, scores).cpu().double().numpy()
    by_slot = zip(shortlists, np.split(totals, np.cumsum(counts)[:-1]), strict=True)
    return [Fillings(each[total > -np.inf], total[total > -np.inf]) for each, total in by_slot]


def _shortlists(
    backwards: LanguageModel, slots: Sequence[Slot], next_words: Tensor
) -> list[NDArray[np.int64]]:
    _, state = backwards.read_padded(_ids(backwards, [(SOS, *slot.right[::-1]) for slot in slots]))
    both_ways = (next_words + backwards.next_words(_top_layer(state)))[:, len(SPECIALS) :]
    longest = max(1, *(slot.shortlist for slot in slots))
    likeliest = top_words(both_ways, longest)[1].cpu().numpy() + len(SPECIALS)
    return [
        np.union1d(words[: slot.shortlist], np.array(slot.offered, dtype=np.int64))
        for slot, words in zip(slots, likeliest, strict=True)
    ]


def _top_layer(state: State) -> Tensor:
    return state[len(state) // 2 - 1]


def _ids(model: LanguageModel, sentences: Sequence[Sequence[int]]) -> Tensor:
    width = max(map(len, sentences))
    rows = [[*sentence, *[PAD] * (width - len(sentence))] for sentence in sentences]
    ids = torch.tensor(rows, device=model.embedding.weight.device)
    return ids.masked_fill(ids >= model.embedding.num_embeddings, UNK)
