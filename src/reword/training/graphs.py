"""CUDA graphs: a pass of many small kernels is launched as one, forwards and backwards."""

import gc
import warnings
from collections.abc import Callable
from functools import partial
from typing import Any

import torch
from torch import Tensor, nn
from torch.func import functional_call
from torch.utils._pytree import tree_leaves, tree_map

Pass = Callable[..., tuple[Tensor, ...]]


class Replay:
    """`compute`, which uses `model`, recorded once for each shape of its arguments.

    The arguments are tensors or tuples of them, and `compute` may not read a value back from the
    device. What it returns lasts until the next call.
    """

    def __init__(self, model: nn.Module, compute: Pass) -> None:
        self._module = nn.ModuleDict({"model": model})
        self._module.forward = compute
        self._graphs: dict[object, Pass] = {}

    def __call__(self, *inputs: Any) -> tuple[Tensor, ...]:
        weights = dict(self._module.named_parameters())
        modes = self._module["model"].training, torch.is_autocast_enabled("cuda")
        key = (*modes, *(part.shape for part in tree_leaves(inputs)))
        if key not in self._graphs:
            self._graphs[key] = self._record(weights, inputs)
        return self._graphs[key](weights, inputs)

    def _record(self, weights: dict[str, nn.Parameter], inputs: tuple[Any, ...]) -> Any:
        # Aliases share the weights' memory but not their autograd nodes, which belong to a stream
        # that is not being recorded.
        aliases: Any = {name: weight.detach().requires_grad_() for name, weight in weights.items()}
        slots = tree_map(lambda t: t.detach().clone().requires_grad_(t.requires_grad), inputs)
        # An old graph that was collected in mid-recording would spoil the recording.
        gc.collect()
        # A cached cast of a weight would be replayed long after the weight has changed.
        casts = torch.autocast(
            "cuda", enabled=torch.is_autocast_enabled("cuda"), cache_enabled=False
        )
        with casts, warnings.catch_warnings():
            # torch warns of its own warm-up, which it runs on another stream.
            warnings.filterwarnings("ignore", "The AccumulateGrad node's stream")
            return torch.cuda.make_graphed_callables(
                partial(functional_call, self._module), (aliases, slots), allow_unused_input=True
            )
