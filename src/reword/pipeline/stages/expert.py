"""Have the VAE paraphrase every training sentence, and score the results."""

import time

from reword.pipeline.jobs import job_for
from reword.pipeline.rewards import teacher_for
from reword.pipeline.stage import Stage
from reword.systems.expert import demonstrate
from reword.training.record import TrainingRecord


def run(stage: Stage) -> None:
    minutes: dict[str, float] = {}
    for earlier in ("fluency", "vectors", "models"):
        minutes |= TrainingRecord.load(stage.input(earlier)).minutes
    with job_for(stage) as job:
        started = time.monotonic()
        teacher = teacher_for(stage, job.device)
        demonstrate(stage.output, stage.input("models"), teacher, job)
        minutes["expert"] = (time.monotonic() - started) / 60
    TrainingRecord(sentences=len(teacher.corpus.train), minutes=minutes).save(stage.output)
