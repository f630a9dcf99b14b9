"""The fluency scorer: a classifier's probability that a sentence is acceptable."""

from collections.abc import Sequence
from pathlib import Path

import torch
from torch import Tensor
from transformers import AutoModelForSequenceClassification, AutoTokenizer

from reword.device import compute_dtype
from reword.errors import RewordError
from reword.reward.batching import once_each

_MAX_TOKENS = 64


class Fluency:
    def __init__(self, model: str | Path, device: torch.device, *, trainable: bool = False) -> None:
        """Load a trained classifier, or a pretrained encoder to make one from."""
        try:
            self.tokenizer = AutoTokenizer.from_pretrained(model, trust_remote_code=False)
            self.model = AutoModelForSequenceClassification.from_pretrained(
                model,
                num_labels=2,
                dtype=torch.float32 if trainable else compute_dtype(device),
                trust_remote_code=False,
            ).to(device)
        except (OSError, ValueError) as error:
            raise RewordError(f"Cannot load the fluency model {model}: {error}") from error

    @torch.no_grad()
    def __call__(self, sentences: Sequence[str]) -> Tensor:
        return once_each(self.logits, sentences, self.model.device).softmax(1)[:, 1]

    def logits(self, sentences: list[str]) -> Tensor:
        inputs = self.tokenizer(
            sentences, padding=True, truncation=True, max_length=_MAX_TOKENS, return_tensors="pt"
        )
        logits: Tensor = self.model(**inputs.to(self.model.device)).logits
        return logits.float()

    def save(self, folder: Path) -> None:
        self.model.save_pretrained(folder)
        self.tokenizer.save_pretrained(folder)
