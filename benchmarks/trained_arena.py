"""An arena from a workspace whose `distil` stage has run."""

from pathlib import Path

import torch
from arena import Arena

from reword.corpora.corpus import Corpus
from reword.models.lstm import Seq2Seq
from reword.models.student import Student
from reword.pipeline.params import load_params
from reword.reward.corpus_vectors import CorpusVectors
from reword.reward.fluency import Fluency
from reword.reward.paraphrase import Reward
from reword.reward.similarity import Encoder
from reword.reward.teacher import Teacher
from reword.systems.expert import load_episodes
from reword.systems.folder import load_network
from reword.tensors import load_tensors


def from_workspace(workspace: Path, device: torch.device, policy: str = "pup_pretrained") -> Arena:
    """Its first corpus and its DRL batches, with the named model as the warm start."""
    params, work = load_params(workspace / "params.yaml"), workspace / "work"
    name = next(iter(params.datasets))
    corpus = Corpus.load(work / "corpora" / name)
    reward = Reward(
        params.reward,
        Encoder(params.similarity, device, torch.float32),
        Fluency(work / "fluency", device, torch.float32),
    )
    vectors = load_tensors(CorpusVectors, work / "vectors" / name / "train/vectors.safetensors")
    return Arena(
        f"{params.datasets[name].title}, with the trained models of a {params.scale} workspace",
        Teacher(reward, corpus, vectors),
        load_network(Student, work / "students" / name, device),
        load_network(Seq2Seq, work / "models" / name / policy, device),
        load_episodes(work / "expert" / name, corpus, device),
        params.drl,
    )
