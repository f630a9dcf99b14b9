"""Distil the reward's scorers into a student, unless that is switched off."""

from reword.pipeline.jobs import job_for
from reword.pipeline.rewards import teacher_for
from reword.pipeline.stage import Stage
from reword.systems import distillation
from reword.training.record import TrainingRecord


def run(stage: Stage) -> None:
    settings = stage.setting("student", distillation.StudentSettings)
    if not settings.enabled:
        TrainingRecord().save(stage.output)
        return
    expert, warm_start = stage.input("expert"), stage.input("models")
    with job_for(stage) as job:
        teacher = teacher_for(stage, job.device)
        distillation.fit(stage.output, expert, warm_start, teacher, settings, job)
