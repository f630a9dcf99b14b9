"""Paraphrasing test sources, and the example sentences, into a stage's outputs."""

from pathlib import Path

from reword.corpora.corpus import HeldOut
from reword.files import write_json, write_lines
from reword.pipeline.jobs import job_for
from reword.pipeline.outputs import WHOLE
from reword.pipeline.stage import Stage
from reword.systems.registry import DecodeSettings, generate
from reword.training.record import TrainingRecord


def write_whole(stage: Stage, dataset: str, model: Path) -> None:
    sources = HeldOut.load(stage.input("heldout"), "test").sources
    write_outputs(stage, dataset, model, sources, stage.setting("decode", DecodeSettings), WHOLE)


def write_outputs(
    stage: Stage, dataset: str, model: Path, sources: list[str], settings: DecodeSettings, name: str
) -> None:
    examples = stage.setting(f"datasets.{dataset}", dict).get("examples", [])
    with job_for(stage) as job:
        outputs = generate(model, sources + examples, settings, job.seed, job.device)
    folder = stage.outputs[0]
    write_lines(folder / name, outputs[: len(sources)])
    write_json(folder / "examples.json", dict(zip(examples, outputs[len(sources) :], strict=True)))
    TrainingRecord.load(model).save(folder)
