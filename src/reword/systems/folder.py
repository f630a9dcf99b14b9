"""A model folder: `model.json` describes the network, and `weights.safetensors` fills it."""

from collections.abc import Mapping
from dataclasses import asdict, dataclass, field
from pathlib import Path
from typing import Any, Self

import torch
from safetensors.torch import load_file, save_file
from torch import Tensor, nn

from reword.errors import RewordError
from reword.files import read_json, write_json
from reword.text.vocabulary import Vocabulary

FORMAT_VERSION = 1


@dataclass(frozen=True, kw_only=True)
class ModelCard:
    family: str
    architecture: dict[str, Any]
    words: list[str]
    max_length: int
    # Whatever else the family needs in order to generate.
    options: dict[str, Any] = field(default_factory=dict)

    @property
    def vocabulary(self) -> Vocabulary:
        return Vocabulary(self.words, self.max_length)

    def build[Network: nn.Module](self, network: type[Network], device: torch.device) -> Network:
        return network(len(self.words), **self.architecture).to(device)

    def save(self, folder: Path) -> None:
        write_json(folder / "model.json", {"format_version": FORMAT_VERSION, **asdict(self)})

    @classmethod
    def load(cls, folder: Path) -> Self:
        card = read_json(folder / "model.json")
        if (found := card.pop("format_version", None)) != FORMAT_VERSION:
            raise RewordError(
                f"{folder} has model format {found}; this reword reads format {FORMAT_VERSION}."
            )
        return cls(**card)


def save_weights(folder: Path, weights: Mapping[str, Tensor], name: str = "weights") -> None:
    # Copied, because safetensors refuses the one buffer in which cuDNN keeps an LSTM's weights.
    copies = {key: tensor.to("cpu", copy=True) for key, tensor in weights.items()}
    save_file(copies, folder / f"{name}.safetensors")


def load_weights(folder: Path, name: str = "weights") -> dict[str, Tensor]:
    return load_file(folder / f"{name}.safetensors")


def has_network(folder: Path) -> bool:
    return (folder / "model.json").exists()


def load_network[Network: nn.Module](
    network: type[Network], folder: Path, device: torch.device
) -> Network:
    model = ModelCard.load(folder).build(network, device)
    model.load_state_dict(load_weights(folder))
    return model.eval()
