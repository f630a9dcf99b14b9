"""The fluency scorer: a classifier's probability that a sentence is acceptable."""

from collections.abc import Sequence
from pathlib import Path

import torch
from torch import Tensor

from reword.errors import RewordError
from reword.reward.batching import once_each
from reword.reward.precision import convert

_MAX_TOKENS = 64


class Fluency:
    def __init__(self, model: str | Path, device: torch.device, dtype: torch.dtype) -> None:
        """Load a trained classifier, or a pretrained encoder to make one from."""
        from transformers import AutoModelForSequenceClassification, AutoTokenizer

        try:
            self.tokenizer = AutoTokenizer.from_pretrained(model, trust_remote_code=False)
            self.model = AutoModelForSequenceClassification.from_pretrained(
                model, num_labels=2, dtype=torch.float32, trust_remote_code=False
            ).to(device)
        except (OSError, ValueError) as error:
            raise RewordError(f"Cannot load the fluency model {model}: {error}") from error
        convert(self.model, dtype)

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
