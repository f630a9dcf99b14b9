"""Train the fluency scorer."""

from reword.device import describe
from reword.files import read_json
from reword.pipeline.jobs import job_for
from reword.pipeline.stage import Stage
from reword.training.fluency import FluencySettings, fit_fluency
from reword.training.record import TrainingRecord


def run(stage: Stage) -> None:
    settings = stage.setting("fluency", FluencySettings)
    examples, development = read_json(stage.input("acceptability") / "examples.json")
    with job_for(stage) as job:
        scorer, progress = fit_fluency(examples, development, settings, job)
        scorer.save(stage.output)
        record = TrainingRecord(sentences=len(examples))
        record.add("fluency", progress.seconds, progress.history, describe(job.device))
        record.save(stage.output)
