"""The score files that params.yaml asks for, and the ablations that go with them."""

from collections.abc import Iterable
from itertools import product
from pathlib import Path

from reword.evaluation.rows import Row
from reword.pipeline.outputs import systems_of
from reword.pipeline.stage import Stage
from reword.report.labels import ABLATIONS
from reword.training.record import TrainingRecord


def rows_of(stage: Stage) -> list[Row]:
    names = {
        (dataset, name)
        for dataset in stage.setting("datasets", dict)
        for name in ("given", "sample", *systems_of(stage, dataset))
    }
    names.update(product(stage.setting("supervised.datasets", dict), ["given"]))
    for runs in stage.setting("supervised.runs", dict).values():
        names.update(product(runs["datasets"], runs["systems"]))
    folders = (stage.input("scores") / dataset / name for dataset, name in names)
    return [Row.load(path) for folder in folders for path in folder.glob("*.json")]


def attach_ablations(rows: Iterable[Row], models: Iterable[Path]) -> None:
    """Give each PUP row the records of its dataset's ablations among these model folders."""
    pup_rows = {row.dataset: row for row in rows if row.system == "pup"}
    for model in models:
        if model.name in ABLATIONS and (row := pup_rows.get(model.parent.name)):
            row.ablations[model.name] = TrainingRecord.load(model)
