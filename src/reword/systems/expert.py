"""The VAE's paraphrase of each training sentence, scored once for every phase of PUP."""

from pathlib import Path
from typing import NamedTuple, Self

import torch
from safetensors.torch import load_file, save_file
from torch import Tensor

from reword.corpora.corpus import Corpus
from reword.models.vae import SentenceVae
from reword.progress import in_chunks
from reword.reward.paraphrase import Reward
from reword.systems.folder import ModelCard, load_network
from reword.systems.lstm_decoding import greedy
from reword.training.loop import Job


class Expert(NamedTuple):
    tokens: Tensor
    rewards: Tensor
    source_vectors: Tensor

    def save(self, folder: Path) -> None:
        save_file(self._asdict(), folder / "expert.safetensors")

    @classmethod
    def load(cls, folder: Path) -> Self:
        return cls(**load_file(folder / "expert.safetensors"))


def demonstrate(corpus: Corpus, vae: Path, reward: Reward, job: Job) -> Expert:
    torch.manual_seed(job.seed)
    vocabulary = ModelCard.load(vae).vocabulary
    model = load_network(SentenceVae, vae, job.device)
    parts = []
    for chunk in in_chunks(corpus.train, 4096, job.name):
        tokens = greedy(model, vocabulary.encode(corpus.train_words[chunk]).to(job.device))
        vectors = reward.encode(corpus.train[chunk])
        rewards = reward(corpus.train[chunk], vectors, vocabulary.decode(tokens)).reward
        parts.append((tokens.cpu(), rewards, vectors.half()))
    return Expert(*map(torch.cat, zip(*parts, strict=True)))
