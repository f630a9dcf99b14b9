"""A scorer's precision, with 8-bit products for the CPUs that have them."""

import torch
from torch import Tensor, nn

_LARGEST_INPUT = 127
# Without VNNI, a CPU adds pairs of products in 16 bits, which larger weights would overflow.
_LARGEST_WEIGHT = 63
_ZERO = 128


def convert(model: nn.Module, dtype: torch.dtype) -> None:
    if dtype == torch.int8:
        _quantize(model.float())
    else:
        model.to(dtype)


class Int8Linear(nn.Module):
    """Each token has its own scale, so a sentence's score does not depend on its batch."""

    def __init__(self, linear: nn.Linear) -> None:
        super().__init__()
        weight, scales = _round(linear.weight.detach(), _LARGEST_WEIGHT)
        # torch's public route to these kernels, torch.ao.quantization, is deprecated.
        packed = torch.ops.onednn.qlinear_prepack(weight.to(torch.int8), None)
        self._weight = packed, scales.flatten(), torch.zeros(len(weight), dtype=torch.long)
        # Some architectures look at a layer's weight for its type.
        self.weight = linear.weight.new_empty(0)
        self._bias = torch.zeros(()) if linear.bias is None else linear.bias.detach()

    def forward(self, inputs: Tensor) -> Tensor:
        rows, scales = _round(inputs.flatten(0, -2), _LARGEST_INPUT)
        unsigned = rows.add_(_ZERO).to(torch.uint8)
        outputs: Tensor = torch.ops.onednn.qlinear_pointwise(
            unsigned, 1.0, _ZERO, *self._weight, None, 1.0, 0, torch.float32, "none", [], ""
        )
        torch.addcmul(self._bias, outputs, scales, out=outputs)
        return outputs.view(*inputs.shape[:-1], -1)


def _quantize(model: nn.Module) -> None:
    for name, child in model.named_children():
        if type(child) is nn.Linear:
            setattr(model, name, Int8Linear(child))
        else:
            _quantize(child)


def _round(rows: Tensor, largest: int) -> tuple[Tensor, Tensor]:
    scales = rows.abs().amax(1, keepdim=True).clamp_min_(1e-12) / largest
    return (rows / scales).round_(), scales
