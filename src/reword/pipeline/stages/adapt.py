"""Train a domain-adapted system."""

from reword.corpora.transfer import Transfer
from reword.pipeline.jobs import job_for
from reword.pipeline.stage import Stage
from reword.systems import adapted
from reword.systems.adapted_settings import NetworkSettings
from reword.training.loop import Schedule


def run(stage: Stage, system: str) -> None:
    settings = stage.setting(f"adaptation.systems.{system}", NetworkSettings)
    schedule = stage.setting("adaptation.schedule", Schedule)
    transfer = Transfer.load(stage.input("transfer"))
    with job_for(stage) as job:
        adapted.fit(stage.output, transfer, stage.input("language"), settings, schedule, job)
