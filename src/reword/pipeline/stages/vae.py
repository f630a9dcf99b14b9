"""Train the VAE."""

from reword.corpora.corpus import Corpus
from reword.pipeline.jobs import job_for
from reword.pipeline.stage import Stage
from reword.systems import vae


def run(stage: Stage) -> None:
    settings = stage.setting("vae", vae.VaeSettings)
    with job_for(stage) as job:
        vae.fit(stage.output, Corpus.load(stage.input("corpora")), settings, job)
