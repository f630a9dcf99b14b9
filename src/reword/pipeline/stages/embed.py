"""Embed the training sentences and the vocabulary with the reward's encoder."""

import time

from reword.corpora.corpus import Corpus
from reword.device import claim_device, fastest_dtype
from reword.pipeline.stage import Stage
from reword.reward.corpus_vectors import embed_corpus
from reword.reward.similarity import Encoder, EncoderSettings
from reword.tensors import save_tensors
from reword.training.record import TrainingRecord


def run(stage: Stage) -> None:
    settings = stage.setting("similarity", EncoderSettings)
    corpus = Corpus.load(stage.input("corpora"))
    with claim_device() as device:
        started = time.monotonic()
        vectors = embed_corpus(corpus, Encoder(settings, device, fastest_dtype(device)))
    save_tensors(vectors, stage.output / "vectors.safetensors")
    TrainingRecord(minutes={"embed": (time.monotonic() - started) / 60}).save(stage.output)
