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
    settings = stage.setting("decode", DecodeSettings)
    write_outputs(stage, f"datasets.{dataset}", model, sources, settings, WHOLE)


def write_outputs(
    stage: Stage, entry: str, model: Path, sources: list[str], settings: DecodeSettings, name: str
) -> None:
    """`entry` is the key of the corpus in params.yaml."""
    examples = stage.setting(entry, dict).get("examples", [])
    with job_for(stage) as job:
        outputs = generate(model, sources + examples, settings, job.seed, job.device)
    folder = stage.output_in("outputs")
    write_lines(folder / name, outputs[: len(sources)])
    write_json(folder / "examples.json", dict(zip(examples, outputs[len(sources) :], strict=True)))
    TrainingRecord.load(model).save(folder)
