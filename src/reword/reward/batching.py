"""Feeding sentences to a scorer with no wasted work."""

from collections.abc import Callable, Sequence

import torch
from torch import Tensor

from reword.text.normalize import plain


def once_each(
    model: Callable[[list[str]], Tensor], sentences: Sequence[str], device: torch.device
) -> Tensor:
    """Run `model` on each distinct sentence's plain form once, in batches of like length."""
    texts = [plain(sentence) for sentence in sentences]
    distinct = sorted(dict.fromkeys(texts), key=len)
    # On a CPU, small batches pad less and stay in the cache.
    size = 16 if device.type == "cpu" else 512
    batches = (distinct[i : i + size] for i in range(0, len(distinct), size))
    row_of = {text: row for row, text in enumerate(distinct)}
    return torch.cat([model(batch).cpu() for batch in batches])[[row_of[text] for text in texts]]
