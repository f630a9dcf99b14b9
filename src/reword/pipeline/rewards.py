"""The reward that a stage's parameters and inputs describe."""

import torch

from reword.corpora.corpus import Corpus
from reword.device import fastest_dtype
from reword.pipeline.stage import Stage
from reword.reward.corpus_vectors import CorpusVectors
from reword.reward.fluency import Fluency
from reword.reward.paraphrase import Reward, RewardSettings
from reword.reward.similarity import Encoder, EncoderSettings
from reword.reward.teacher import Teacher
from reword.tensors import load_tensors


def reward_for(stage: Stage, device: torch.device, dtype: torch.dtype) -> Reward:
    return Reward(
        stage.setting("reward", RewardSettings),
        Encoder(stage.setting("similarity", EncoderSettings), device, dtype),
        Fluency(stage.input("fluency"), device, dtype),
    )


def teacher_for(stage: Stage, device: torch.device) -> Teacher:
    return Teacher(
        reward_for(stage, device, fastest_dtype(device)),
        Corpus.load(stage.input("corpora")),
        load_tensors(CorpusVectors, stage.input("vectors") / "vectors.safetensors"),
    )
