"""Reading each filled sentence to its end, which is nearly all of a search's work."""

import copy

import torch
from torch import Tensor, nn

from reword.models.language import LanguageModel
from reword.models.lstm import State
from reword.reward.precision import convert
from reword.text.symbols import EOS, PAD

# A filling is judged only once this many words after it have been read.
_GRACE = 2


class EndingReader(nn.Module):
    """A language model laid out for rows that share their words and states.

    A filling that falls `margin` nats behind the best of its slot is dropped.
    """

    def __init__(self, model: LanguageModel, margin: float | None, int8: bool) -> None:
        super().__init__()
        self.margin, self.embedding = margin or torch.inf, model.embedding
        self.softmax = copy.deepcopy(model.softmax)
        weights = model.lstm.all_weights
        self.from_below = nn.ModuleList(_linear(layer[0], layer[2]) for layer in weights)
        self.from_before = nn.ModuleList(_linear(layer[1], layer[3]) for layer in weights)
        if int8:
            convert(self, torch.int8)

    def forward(
        self, state: State, endings: Tensor, slots: Tensor, words: Tensor, scores: Tensor
    ) -> Tensor:
        """`scores` plus the log probability of the ending, or -inf for a dropped filling.

        `state` and `endings` have a row for each slot, and the others for each filling.
        """
        totals = torch.full_like(scores, -torch.inf)
        numbers, parents = torch.arange(len(slots), device=slots.device), slots
        for position, targets in enumerate(endings.T):
            best = scores.new_zeros(len(endings))
            best.scatter_reduce_(0, slots, scores, "amax", include_self=False)
            floor = best[slots] - (self.margin if position >= _GRACE else torch.inf)
            (kept,) = ((scores > floor) & (targets[slots] != PAD)).nonzero(as_tuple=True)
            if not len(kept):
                break
            slots, numbers = slots[kept], numbers[kept]
            outputs, state = self._step(words[kept], state, parents[kept])
            words, parents = targets[slots], torch.arange(len(kept), device=kept.device)
            scores = scores[kept] + self.softmax(outputs, words).output
            totals[numbers[words == EOS]] = scores[words == EOS]
        return totals

    def _step(self, words: Tensor, state: State, parents: Tensor) -> tuple[Tensor, State]:
        """Row i reads `words[i]` after row `parents[i]` of `state`. No product is repeated."""
        distinct, of_word = words.unique(return_inverse=True)
        used, of_parent = parents.unique_consecutive(return_inverse=True)
        below, layers, after = self.embedding(distinct), len(self.from_below), list(state)
        for layer in range(layers):
            gates = self.from_below[layer](below)
            gates = gates if layer else gates.index_select(0, of_word)
            before = self.from_before[layer](state[layer].index_select(0, used))
            gates += before if len(used) == len(parents) else before.index_select(0, of_parent)
            write, keep, new, show = gates.chunk(4, dim=1)
            cell = state[layers + layer].index_select(0, parents).mul_(keep.sigmoid_())
            cell.addcmul_(write.sigmoid_(), new.tanh_())
            below = cell.tanh().mul_(show.sigmoid_())
            after[layer], after[layers + layer] = below, cell
        return below, tuple(after)


def _linear(weight: nn.Parameter, bias: nn.Parameter) -> nn.Linear:
    linear = nn.Linear(weight.shape[1], weight.shape[0], device="meta")
    linear.weight, linear.bias = weight, bias
    return linear
