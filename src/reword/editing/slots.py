"""The language models' side of a walk: what could fill a gap, and how likely each result is."""

from collections import defaultdict
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
import torch
from numpy.typing import NDArray
from torch import Tensor

from reword.decoding.blocks import top_words
from reword.models.language import CorpusModels, LanguageModel
from reword.models.lstm import State
from reword.text.symbols import EOS, PAD, SOS, SPECIALS, UNK

# Word ids. One past the vocabulary stands for an unknown word of the source.
Sentence = tuple[int, ...]

# Tokens scored in one pass: on a CPU, more would leave the cache.
_TOKENS = {"cpu": 2048, "cuda": 2**17}


class Slot(NamedTuple):
    """A gap for one word: any of the `shortlist` likeliest there, or of those `offered`."""

    left: Sentence
    right: Sentence
    shortlist: int
    offered: Sentence = ()


class Fillings(NamedTuple):
    words: NDArray[np.int64]  # in rising order
    scores: NDArray[np.float64]  # the log score of the whole sentence with each word


@torch.inference_mode()
def fill(models: CorpusModels, slots: Sequence[Slot]) -> list[Fillings]:
    """Score each filling by the forward model. What precedes a gap is read once for all of them."""
    forwards = models.forwards
    lefts = _ids(forwards, [(SOS, *slot.left) for slot in slots])
    outputs, state = forwards.read_padded(lefts)
    next_words = forwards.next_words(_top_layer(state))
    so_far = forwards.log_probs_of(lefts[:, 1:], outputs[:, :-1])
    shortlists = _shortlists(models.backwards, slots, next_words)

    by_length = defaultdict(list)
    for number, slot in enumerate(slots):
        by_length[len(slot.right)].append(number)
    fillings = {}
    for length, numbers in by_length.items():
        counts = [len(shortlists[number]) for number in numbers]
        places = torch.tensor(np.repeat(np.arange(len(numbers)), counts), device=lefts.device)
        rows = torch.tensor(numbers, device=lefts.device)[places]
        words = _ids(forwards, [np.concatenate([shortlists[n] for n in numbers]).tolist()])[0]
        endings = _ids(forwards, [(*slots[number].right, EOS) for number in numbers])[places]
        size = max(1, _TOKENS[lefts.device.type] // (length + 1))
        parts = zip(rows.split(size), words.split(size), endings.split(size), strict=True)
        after = torch.cat([_score_endings(forwards, state, *part) for part in parts])
        totals = (so_far[rows] + next_words[rows, words] + after).cpu().double().split(counts)
        for number, total in zip(numbers, totals, strict=True):
            fillings[number] = Fillings(shortlists[number], total.numpy())
    return [fillings[number] for number in range(len(slots))]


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


def _score_endings(
    model: LanguageModel, state: State, rows: Tensor, words: Tensor, endings: Tensor
) -> Tensor:
    inputs = torch.cat([words[:, None], endings[:, :-1]], dim=1)
    outputs, _ = model.read(inputs, tuple(part[rows] for part in state))
    return model.log_probs_of(endings, outputs)


def _top_layer(state: State) -> Tensor:
    return state[len(state) // 2 - 1]


def _ids(model: LanguageModel, sentences: Sequence[Sequence[int]]) -> Tensor:
    width = max(map(len, sentences))
    rows = [[*sentence, *[PAD] * (width - len(sentence))] for sentence in sentences]
    ids = torch.tensor(rows, device=model.embedding.weight.device)
    return ids.masked_fill(ids >= model.embedding.num_embeddings, UNK)
