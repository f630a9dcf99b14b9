"""Have the VAE paraphrase every training sentence, and score the results."""

import time

from reword.corpora.corpus import Corpus
from reword.pipeline.jobs import job_for
from reword.pipeline.rewards import reward_for
from reword.pipeline.stage import Stage
from reword.systems.expert import demonstrate
from reword.training.record import TrainingRecord


def run(stage: Stage) -> None:
    corpus, vae = Corpus.load(stage.input("corpora")), stage.input("models")
    minutes = TrainingRecord.load(stage.input("fluency")).minutes | TrainingRecord.load(vae).minutes
    with job_for(stage) as job:
        started = time.monotonic()
        demonstrate(corpus, vae, reward_for(stage, job.device), job).save(stage.output)
        minutes["expert"] = (time.monotonic() - started) / 60
    TrainingRecord(sentences=len(corpus.train), minutes=minutes).save(stage.output)
