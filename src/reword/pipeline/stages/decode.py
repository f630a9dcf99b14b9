"""Paraphrase the test sources, and the example sentences, with a trained model."""

from reword.corpora.corpus import HeldOut
from reword.files import write_json, write_lines
from reword.pipeline.jobs import job_for
from reword.pipeline.stage import Stage
from reword.systems.registry import DecodeSettings, generate
from reword.training.record import TrainingRecord


def run(stage: Stage, dataset: str) -> None:
    settings, model = stage.setting("decode", DecodeSettings), stage.input("models")
    sources = HeldOut.load(stage.input("heldout"), "test").sources
    examples = stage.setting(f"datasets.{dataset}", dict).get("examples", [])
    with job_for(stage) as job:
        outputs = generate(model, sources + examples, settings, job.seed, job.device)
    write_lines(stage.output / "test.txt", outputs[: len(sources)])
    example_outputs = dict(zip(examples, outputs[len(sources) :], strict=True))
    write_json(stage.output / "examples.json", example_outputs)
    TrainingRecord.load(model).save(stage.output)
