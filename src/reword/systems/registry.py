"""Generating from a model folder of any family."""

from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Annotated

import torch

from reword.settings import Limits, Settings
from reword.systems import adapted, editing, pup, supervised, vae
from reword.systems.folder import ModelCard

Generate = Callable[[Path, Sequence[str], int, torch.device], list[str]]

_FAMILIES: dict[str, Generate] = {
    "vae": vae.generate,
    "pup": pup.generate,
    "editing": editing.generate,
    **dict.fromkeys(adapted.NETWORKS, adapted.generate),
    **dict.fromkeys(supervised.NETWORKS, supervised.generate),
}


class DecodeSettings(Settings):
    beam_size: Annotated[int, Limits(ge=1, le=256)]


def generate(
    folder: Path, sources: Sequence[str], settings: DecodeSettings, seed: int, device: torch.device
) -> list[str]:
    """One paraphrase for each source. A repeated source is decoded once."""
    torch.manual_seed(seed)
    distinct = list(dict.fromkeys(sources))
    outputs = _FAMILIES[ModelCard.load(folder).family](folder, distinct, settings.beam_size, device)
    output_of = dict(zip(distinct, outputs, strict=True))
    return [output_of[source] for source in sources]
