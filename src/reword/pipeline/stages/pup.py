"""Train one phase of PUP, or an ablation that leaves phases out."""

from dataclasses import replace

from reword.pipeline.jobs import job_for
from reword.pipeline.rewards import teacher_for
from reword.pipeline.stage import Stage
from reword.systems import pup
from reword.training.loop import Schedule
from reword.training.progressive import ReinforceSettings, TransitionSettings


def run(stage: Stage, part: str) -> None:
    settings, phase = stage.setting("policy", pup.PolicySettings), _phase(stage, part)
    with job_for(stage) as job:
        teacher = teacher_for(stage, job.device)
        pup.fit(stage.output, stage.input("expert"), teacher, settings, phase, job)


def _phase(stage: Stage, part: str) -> pup.Phase:
    if part == "pretrain":
        return pup.Phase("pretrain", stage.setting("pretrain", Schedule))
    previous, student = next(iter(stage.inputs("models")), None), stage.input("students")
    kappa = stage.setting("exploration", pup.ExplorationSettings).kappa
    if part == "transition":
        schedule: Schedule = stage.setting("transition", TransitionSettings)
        return pup.Phase("transition", schedule, previous, kappa, student)
    schedule = stage.setting("drl", ReinforceSettings)
    if part == "ablation":
        # An ablation spends the transition's epochs on DRL too.
        epochs = schedule.epochs + stage.setting("transition.epochs", int)
        schedule = replace(schedule, epochs=epochs)
    return pup.Phase("drl", schedule, previous, kappa, student)
