"""The VAE's paraphrase of each training sentence, scored once for every phase of PUP."""

from pathlib import Path

import torch

from reword.corpora.corpus import Corpus
from reword.models.vae import SentenceVae
from reword.reward.teacher import Lessons, Teacher
from reword.systems.folder import load_network
from reword.systems.lstm_decoding import write
from reword.tensors import load_tensors, save_tensors
from reword.text.vocabulary import Vocabulary
from reword.training.episodes import Episodes
from reword.training.loop import Job

_FILE = "expert.safetensors"


def demonstrate(folder: Path, vae: Path, teacher: Teacher, job: Job) -> None:
    torch.manual_seed(job.seed)
    model = load_network(SentenceVae, vae, job.device)
    sources = teacher.vocabulary.encode(teacher.corpus.train_words).to(job.device)
    lessons = teacher.mark_all(torch.arange(len(sources)), lambda rows: write(model, sources[rows]))
    save_tensors(lessons, folder / _FILE)


def load_lessons(folder: Path) -> Lessons:
    return load_tensors(Lessons, folder / _FILE)


def load_episodes(folder: Path, corpus: Corpus, device: torch.device) -> Episodes:
    lessons = load_lessons(folder)
    sources = Vocabulary(corpus.vocabulary, corpus.max_length).encode(corpus.train_words)
    return Episodes(*(part.to(device) for part in (sources, lessons.tokens, lessons.rewards)))
