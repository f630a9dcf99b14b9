"""The settings of the domain-adapted rows: which network each is, and how it trains."""

from dataclasses import asdict
from typing import Annotated, Any, Literal

from reword.settings import ChosenBy, Dropout, Limits, PositiveFloat, PositiveInt, Settings
from reword.training.loop import Schedule


class PointerSettings(Settings):
    network: Literal["lstm"]
    word_size: PositiveInt
    size: PositiveInt
    dropout: Dropout
    copies: bool
    # The weight of the lower layer's loss on the target corpus. At 0, there is no such layer.
    language_weight: Annotated[float, Limits(ge=0)]

    def architecture(self) -> dict[str, Any]:
        shape = _only(self, "word_size", "size", "dropout", "copies")
        return shape | {"multi_task": self.language_weight > 0}


class _TransformerShape(Settings):
    size: Annotated[int, Limits(ge=2)]
    layers: PositiveInt
    heads: PositiveInt
    dropout: Dropout

    def __post_init__(self) -> None:
        if self.size % self.heads:
            raise ValueError(f"size ({self.size}) must be a multiple of heads ({self.heads})")

    def architecture(self) -> dict[str, Any]:
        return _only(self, "size", "layers", "heads", "dropout")


class TransformerSettings(_TransformerShape):
    network: Literal["transformer"]


class TuningSettings(Schedule):
    samples: Annotated[int, Limits(ge=2)]


class DnpgSettings(_TransformerShape):
    network: Literal["dnpg"]
    window: PositiveInt
    temperature: PositiveFloat
    common_words: PositiveInt
    supervised_share: PositiveFloat
    tuning: TuningSettings

    def architecture(self) -> dict[str, Any]:
        return super().architecture() | _only(self, "window", "temperature")


NetworkSettings = Annotated[
    PointerSettings | TransformerSettings | DnpgSettings, ChosenBy("network")
]


def _only(settings: Any, *keys: str) -> dict[str, Any]:
    return {key: value for key, value in asdict(settings).items() if key in keys}
