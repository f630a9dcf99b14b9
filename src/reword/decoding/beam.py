"""Beam search, for a batch of sources at once."""

import torch
from torch import Tensor
from torch.nn.utils import parametrize

from reword.decoding.blocks import top_words
from reword.decoding.step import Decodable, State, Step, forbid_specials
from reword.device import mixed_precision
from reword.models.lstm import lengths_of, trim
from reword.progress import in_chunks
from reword.text.symbols import EOS, PAD, SOS

# Hypotheses decoded at once. Each carries its own copy of the source's keys.
_ROWS = {"cpu": 256, "cuda": 4096}


@torch.no_grad()
def search_all(
    model: Decodable, sources: Tensor, max_length: int, beam_size: int, **options: bool
) -> Tensor:
    """`beam_search` for any number of sources, which are taken in batches of like length."""
    outputs = sources.new_empty(len(sources), max_length)
    order = lengths_of(sources).argsort(stable=True)
    with mixed_precision(sources.device), parametrize.cached():
        for chunk in in_chunks(order, max(1, _ROWS[sources.device.type] // beam_size), "decode"):
            state = model.start(trim(sources[order[chunk]]))
            best = beam_search(model.step, state, max_length, beam_size, **options)
            outputs[order[chunk]] = best
    return outputs


@torch.no_grad()
def beam_search(
    step: Step,
    state: State,
    max_length: int,
    beam_size: int,
    *,
    normalize: bool = True,
    per_token: bool = False,
) -> Tensor:
    """The most probable sentence found for each row of `state`, as padded ids.

    Without `normalize`, `step` gives log scores that are summed as they are. None may be positive.
    With `per_token`, finished sentences are ranked by their mean score, and not by the sum.
    """
    sources, device = len(state[0]), state[0].device
    best = torch.full((sources, max_length), PAD, device=device)
    best_scores = torch.full((sources,), -torch.inf, device=device)
    # One row for each open hypothesis, with a source's hypotheses next to one another.
    searching = torch.arange(sources, device=device)
    prefixes = torch.full((sources, 1), SOS, device=device)
    scores = torch.zeros(sources, 1, device=device)
    finished = torch.zeros_like(searching)
    for position in range(max_length):
        logits, state = step(prefixes[:, -1], state)
        log_probs = forbid_specials(logits, position)
        if normalize:
            log_probs = log_probs.log_softmax(1, dtype=torch.float32)
        scores, parents, words = _extend(scores, log_probs, beam_size)
        prefixes = torch.cat([prefixes[parents], words[..., None]], dim=2)

        ended = (words == EOS) | (position == max_length - 1)
        length = position + 1 if per_token else 1
        ended_scores, which = (scores / length).masked_fill(~ended, -torch.inf).max(1)
        improved = ended_scores > best_scores[searching]
        best_scores[searching[improved]] = ended_scores[improved]
        best[searching[improved], : position + 1] = prefixes[improved, which[improved], 1:]

        # Scores only fall, so a source is done once no open hypothesis beats its best.
        scores = scores.masked_fill(ended, -torch.inf)
        hopeful = scores.amax(1) / length > best_scores[searching]
        if per_token:
            # A mean can still rise, so a source also waits for a whole beam of sentences.
            finished[searching] += ended.sum(1)
            hopeful |= (finished[searching] < beam_size) & scores.amax(1).isfinite()
        if not hopeful.any():
            break
        searching, scores = searching[hopeful], scores[hopeful]
        prefixes = prefixes[hopeful].flatten(0, 1)
        state = tuple(part[parents[hopeful].flatten()] for part in state)
    return best


def _extend(scores: Tensor, log_probs: Tensor, beam_size: int) -> tuple[Tensor, Tensor, Tensor]:
    """Each source's best extensions: their scores, the rows that they extend, and their words."""
    sources, width = scores.shape
    top_log_probs, words = top_words(log_probs, beam_size)
    candidates = (scores.reshape(-1, 1) + top_log_probs).view(sources, -1)
    scores, chosen = candidates.topk(min(beam_size, candidates.shape[1]))
    first_rows = width * torch.arange(sources, device=scores.device)[:, None]
    parents = first_rows + chosen // words.shape[1]
    return scores, parents, words.view(sources, -1).gather(1, chosen)
