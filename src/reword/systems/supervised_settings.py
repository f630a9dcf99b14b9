"""The settings of the RIPER table's rows. Defaults are those of the programs that it ran."""

from dataclasses import asdict
from typing import Annotated, Any, ClassVar, Literal

from reword.settings import ChosenBy, Dropout, Limits, PositiveFloat, PositiveInt, Settings
from reword.training.loop import Schedule
from reword.training.matching import ShapingSettings

Length = Annotated[int, Limits(ge=2, le=512)]


class _Row(Settings):
    shape: ClassVar[tuple[str, ...]]  # the settings that its network is built from

    schedule: Schedule
    both_ways: bool = False  # whether a reference is also a source for its own source

    def architecture(self) -> dict[str, Any]:
        return {key: value for key, value in asdict(self).items() if key in self.shape}


class ConvSettings(_Row):
    shape = ("max_length", "size", "encoder_layers", "decoder_layers", "dropout")

    network: Literal["conv"]
    reinforce: bool
    subwords: bool
    vocabulary_size: PositiveInt = 500_000
    max_length: Length = 100
    size: PositiveInt = 256
    encoder_layers: PositiveInt = 4
    decoder_layers: PositiveInt = 3
    dropout: Dropout = 0.2


class NmtSettings(_Row):
    shape = ("size", "layers", "dropout", "bidirectional")

    network: Literal["nmt"]
    vocabulary_size: PositiveInt = 50_000
    max_length: Length = 50
    size: PositiveInt = 500
    layers: PositiveInt = 2
    dropout: Dropout = 0.3
    bidirectional: bool = False

    def __post_init__(self) -> None:
        if self.bidirectional and self.size % 2:
            raise ValueError(f"size ({self.size}) must be even for two directions to share it")


class PairVaeSettings(_Row):
    shape = ("word_size", "size", "latent_size", "dropout")

    network: Literal["vae_svg"]
    vocabulary_size: PositiveInt = 20_000
    max_length: Length = 30
    word_size: PositiveInt = 300
    size: PositiveInt = 600
    latent_size: PositiveInt = 1_100
    dropout: Dropout = 0.3
    token_weight: PositiveFloat = 79
    # The share of the training at which the KL term has half its weight.
    kl_midpoint: PositiveFloat = 0.058


class EvaluatorSettings(Schedule):
    size: PositiveInt
    vector_size: PositiveInt
    # RbM-IRL cuts this schedule and the generator's into so many turns.
    turns: PositiveInt
    first_steepness: PositiveFloat  # of its curriculum: Li et al.'s delta 3
    last_steepness: PositiveFloat


class RbmSettings(_Row):
    shape = ("word_size", "size", "dropout")

    network: Literal["pointer"]
    reward: Literal["rouge", "supervised", "inverse"]
    tuning: ShapingSettings
    evaluator: EvaluatorSettings | None = None
    vocabulary_size: PositiveInt = 5_000
    max_length: Length = 20
    word_size: PositiveInt = 128
    size: PositiveInt = 256
    dropout: Dropout = 0.1

    def __post_init__(self) -> None:
        if (self.reward == "rouge") != (self.evaluator is None):
            raise ValueError("`evaluator` is needed with every `reward` but rouge, and only there")

    def architecture(self) -> dict[str, Any]:
        return super().architecture() | {"copies": True, "multi_task": False}


SupervisedSettings = Annotated[
    ConvSettings | NmtSettings | PairVaeSettings | RbmSettings, ChosenBy("network")
]
