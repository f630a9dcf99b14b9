"""Load each pretrained model once, so that a wrong name fails before any training."""

import torch

from reword.files import write_text
from reword.pipeline.stage import Stage
from reword.reward.fluency import Fluency
from reword.reward.similarity import Encoder, EncoderSettings


def run(stage: Stage) -> None:
    cpu = torch.device("cpu")
    for key in ("similarity", "judge"):
        Encoder(stage.setting(key, EncoderSettings), cpu, torch.float32)
    Fluency(stage.setting("fluency.model", str), cpu, torch.float32)
    write_text(stage.output / "loaded.txt", "The pretrained models load.\n")
