"""A scorer's precision, with 8-bit products for the CPUs that have them."""

import torch
from torch import Tensor, nn

_LARGEST = 127


def convert(model: nn.Module, dtype: torch.dtype) -> None:
    if dtype == torch.int8:
        _quantize(model.float())
    else:
        model.to(dtype)


class Int8Linear(nn.Module):
    """Each token has its own scale, so a sentence's score does not depend on its batch."""

    def __init__(self, linear: nn.Linear) -> None:
        super().__init__()
        self._weight, self._scales = _round(linear.weight.detach())
        # Some architectures look at a layer's weight for its type.
        self.weight = linear.weight.new_empty(0)
        self._bias = torch.zeros(()) if linear.bias is None else linear.bias.detach()

    def forward(self, inputs: Tensor) -> Tensor:
        rows, scales = _round(inputs.flatten(0, -2))
        # torch's public route to this product, torch.ao.quantization, is deprecated.
        outputs = torch._int_mm(rows, self._weight.T).float().mul_(scales)
        torch.addcmul(self._bias, outputs, self._scales.T, out=outputs)
        return outputs.view(*inputs.shape[:-1], -1)


def _quantize(model: nn.Module) -> None:
    for name, child in model.named_children():
        if type(child) is nn.Linear:
            setattr(model, name, Int8Linear(child))
        else:
            _quantize(child)


def _round(rows: Tensor) -> tuple[Tensor, Tensor]:
    scales = rows.abs().amax(1, keepdim=True).clamp_min_(1e-12) / _LARGEST
    return (rows / scales).round_().to(torch.int8), scales
