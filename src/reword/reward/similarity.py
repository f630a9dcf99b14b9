"""Sentence encoders, whose cosine is the similarity of equation 4."""

from collections.abc import Callable, Sequence
from typing import Annotated, Literal

import torch
from torch import Tensor
from torch.nn import functional as F

from reword.errors import RewordError
from reword.reward.batching import once_each
from reword.reward.precision import convert
from reword.settings import Limits, Settings


class EncoderSettings(Settings):
    library: Literal["sentence-transformers", "tensorflow-hub"]
    model: Annotated[str, Limits(min_length=1)]


class Encoder:
    """Turns sentences into unit vectors, on the CPU."""

    def __init__(self, settings: EncoderSettings, device: torch.device, dtype: torch.dtype) -> None:
        self._device = device
        try:
            if settings.library == "tensorflow-hub":
                self._encode = _load_tensorflow_hub(settings.model)
            else:
                self._encode = _load_sentence_transformer(settings.model, device, dtype)
        except (OSError, ValueError) as error:
            raise RewordError(f"Cannot load the encoder {settings.model}: {error}") from error

    def __call__(self, sentences: Sequence[str]) -> Tensor:
        return F.normalize(once_each(self._encode, sentences, self._device).float(), dim=1)


def cosine(first: Tensor, second: Tensor) -> Tensor:
    """Row by row, for unit vectors."""
    return (first * second).sum(1)


def _load_sentence_transformer(
    name: str, device: torch.device, dtype: torch.dtype
) -> Callable[[list[str]], Tensor]:
    from sentence_transformers import SentenceTransformer

    model = SentenceTransformer(name, device=str(device), trust_remote_code=False)
    convert(model, dtype)
    return lambda batch: model.encode(
        batch, batch_size=len(batch), convert_to_tensor=True, show_progress_bar=False
    )


def _load_tensorflow_hub(handle: str) -> Callable[[list[str]], Tensor]:
    try:
        import tensorflow as tf
        import tensorflow_hub
    except ImportError as error:
        raise RewordError(
            f'tensorflow-hub needs the `use` extra: pip install ".[use]" in the clone ({error}).'
        ) from error
    # TensorFlow would reserve all the memory of the card that torch trains on.
    tf.config.set_visible_devices([], "GPU")
    model = tensorflow_hub.load(handle)
    return lambda batch: torch.tensor(model(tf.constant(batch)).numpy())
