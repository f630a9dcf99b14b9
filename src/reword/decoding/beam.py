"""Beam search, for a batch of sources at once."""

import torch
from torch import Tensor

from reword.decoding.blocks import top_words
from reword.decoding.step import State, Step, forbid_specials
from reword.text.symbols import EOS, PAD, SOS


@torch.no_grad()
def beam_search(
    step: Step, state: State, max_length: int, beam_size: int, *, normalize: bool = True
) -> Tensor:
    """The most probable sentence found for each row of `state`, as padded ids.

    Without `normalize`, `step` gives log scores that are summed as they are. None may be positive.
    """
    sources, device = len(state[0]), state[0].device
    best = torch.full((sources, max_length), PAD, device=device)
    best_scores = torch.full((sources,), -torch.inf, device=device)
    # One row for each open hypothesis, with a source's hypotheses next to one another.
    searching = torch.arange(sources, device=device)
    prefixes = torch.full((sources, 1), SOS, device=device)
    scores = torch.zeros(sources, 1, device=device)
    for position in range(max_length):
        logits, state = step(prefixes[:, -1], state)
        log_probs = forbid_specials(logits, position)
        if normalize:
            log_probs = log_probs.log_softmax(1, dtype=torch.float32)
        scores, parents, words = _extend(scores, log_probs, beam_size)
        prefixes = torch.cat([prefixes[parents], words[..., None]], dim=2)

        ended = (words == EOS) | (position == max_length - 1)
        ended_scores, which = scores.masked_fill(~ended, -torch.inf).max(1)
        improved = ended_scores > best_scores[searching]
        best_scores[searching[improved]] = ended_scores[improved]
        best[searching[improved], : position + 1] = prefixes[improved, which[improved], 1:]

        # Scores only fall, so a source is done once no open hypothesis beats its best.
        scores = scores.masked_fill(ended, -torch.inf)
        hopeful = scores.amax(1) > best_scores[searching]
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
