"""A corpus's language models and word vectors, which UPSA, CGMH and domain adaptation share."""

import time
from dataclasses import asdict
from pathlib import Path

import torch
from torch import Tensor

from reword.corpora.corpus import Corpus
from reword.device import describe
from reword.models.language import CorpusModels
from reword.models.lstm import lengths_of
from reword.settings import PositiveInt
from reword.systems.folder import ModelCard, save_weights
from reword.text.symbols import PAD
from reword.text.vocabulary import Vocabulary, Words
from reword.training.loop import Batch, Job, Schedule, train
from reword.training.record import Measures, TrainingRecord


class LanguageSettings(Schedule):
    size: PositiveInt
    layers: PositiveInt
    vector_size: PositiveInt
    vocabulary_size: PositiveInt
    min_count: PositiveInt


def fit(
    folder: Path, corpus: Corpus, words: list[str], settings: LanguageSettings, job: Job
) -> None:
    """`words` is the vocabulary, which is larger than the corpus's own."""
    from reword.text.word_vectors import word_vectors

    shape = {key: getattr(settings, key) for key in ("size", "layers", "vector_size")}
    card = ModelCard(
        family="language", architecture=shape, words=words, max_length=corpus.max_length
    )
    torch.manual_seed(job.seed)
    models = card.build(CorpusModels, job.device)
    sentences = _both_ways(card, corpus.train_words).to(job.device)
    valid = _both_ways(card, corpus.valid_words).to(job.device)
    started = time.monotonic()
    vectors = word_vectors(sentences[:, 0].cpu().numpy(), len(words), settings.vector_size)
    models.vectors.copy_(torch.from_numpy(vectors))
    seconds = time.monotonic() - started

    def log_likelihood(rows: Tensor) -> Tensor:
        forwards = models.forwards.log_likelihood(rows[:, 0])
        return (forwards + models.backwards.log_likelihood(rows[:, 1])).sum()

    def objective(batch: Batch) -> tuple[Tensor, Measures]:
        rows = sentences[batch.indices]
        return -log_likelihood(rows) / (rows != PAD).sum(), {}

    def validate() -> Measures:
        total = sum(log_likelihood(rows).item() for rows in valid.split(512))
        return {"valid_log_prob": total / int((valid != PAD).sum())}

    lengths = lengths_of(sentences[:, 0])
    progress = train(models, lengths, objective, validate, settings, job, "valid_log_prob")
    card.save(folder)
    save_weights(folder, progress.best_weights)
    record = TrainingRecord(sentences=len(sentences), settings=asdict(settings))
    record.add("language", seconds + progress.seconds, progress.history, describe(job.device))
    record.save(folder)


def _both_ways(card: ModelCard, sentences: list[list[str]]) -> Tensor:
    # One column more, so that even the longest sentence has its end token.
    vocabulary = Vocabulary(card.words, card.max_length + 1)
    forwards: list[Words] = [words[: card.max_length] for words in sentences]
    backwards = [words[::-1] for words in forwards]
    return torch.stack([vocabulary.encode(forwards), vocabulary.encode(backwards)], dim=1)
