"""The reward that a stage's parameters and inputs describe."""

import torch

from reword.pipeline.stage import Stage
from reword.reward.fluency import Fluency
from reword.reward.paraphrase import Reward, RewardSettings
from reword.reward.similarity import Encoder, EncoderSettings


def reward_for(stage: Stage, device: torch.device) -> Reward:
    return Reward(
        stage.setting("reward", RewardSettings),
        Encoder(stage.setting("similarity", EncoderSettings), device),
        Fluency(stage.input("fluency"), device),
    )
