"""Train one phase of PUP, or an ablation that leaves phases out."""

from reword.corpora.corpus import Corpus
from reword.pipeline.jobs import job_for
from reword.pipeline.rewards import reward_for
from reword.pipeline.stage import Stage
from reword.systems import pup
from reword.training.loop import Schedule


def run(stage: Stage, part: str) -> None:
    settings, phase = stage.setting("policy", pup.PolicySettings), _phase(stage, part)
    corpus = Corpus.load(stage.input("corpora"))
    with job_for(stage) as job:
        reward = reward_for(stage, job.device)
        pup.fit(stage.output, corpus, stage.input("expert"), reward, settings, phase, job)


def _phase(stage: Stage, part: str) -> pup.Phase:
    if part == "pretrain":
        return pup.Phase("pretrain", stage.setting("pretrain", Schedule))
    previous = next(iter(stage.inputs("models")), None)
    kappa = stage.setting("exploration", pup.ExplorationSettings).kappa
    if part == "transition":
        schedule: Schedule = stage.setting("transition", pup.TransitionSettings)
        return pup.Phase("transition", schedule, previous, kappa)
    schedule = stage.setting("drl", pup.ReinforceSettings)
    if part == "ablation":
        # An ablation spends the transition's epochs on DRL too.
        epochs = schedule.epochs + stage.setting("transition.epochs", int)
        schedule = schedule.model_copy(update={"epochs": epochs})
    return pup.Phase("drl", schedule, previous, kappa)
