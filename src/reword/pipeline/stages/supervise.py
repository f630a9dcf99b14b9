"""Train a row of the RIPER table."""

from dataclasses import replace

from reword.corpora.paired import PairedCorpus
from reword.pipeline.jobs import job_for
from reword.pipeline.stage import Stage
from reword.systems import supervised
from reword.systems.supervised_settings import SupervisedSettings


def run(stage: Stage, dataset: str, system: str) -> None:
    settings = stage.setting(f"supervised.systems.{system}", SupervisedSettings)
    corpus = PairedCorpus.load(stage.input("corpora"))
    with job_for(stage) as job:
        # Seeds follow the job's name, so rows that differ only in their loss get the same batches.
        supervised.fit(stage.output, corpus, settings, replace(job, name=dataset))
