"""What a model must offer to be decoded, and the tokens that no output may hold."""

from collections.abc import Callable
from typing import Protocol

import torch
from torch import Tensor

from reword.text.symbols import EOS

State = tuple[Tensor, ...]
# Takes each row's last token and state; gives the next token's logits and the new state.
Step = Callable[[Tensor, State], tuple[Tensor, State]]


class Decodable(Protocol):
    def start(self, sources: Tensor) -> State: ...
    def step(self, tokens: Tensor, state: State) -> tuple[Tensor, State]: ...


def forbid_specials(logits: Tensor, position: int) -> Tensor:
    """Rule out every special token but EOS, and EOS too until a word has been written."""
    logits[:, : EOS + (position == 0)] = -torch.inf
    return logits
