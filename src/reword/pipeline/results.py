"""The score files that params.yaml asks for, and the ablations that go with them."""

from collections.abc import Iterable
from pathlib import Path

from reword.evaluation.rows import Row
from reword.pipeline.stage import Stage
from reword.training.record import TrainingRecord

ABLATIONS = ["pup_no_transition", "pup_no_pretrain"]


def rows_of(stage: Stage) -> list[Row]:
    """Named, not listed: `work/scores` also keeps the rows of systems that were removed."""
    return [
        Row.load(path)
        for dataset in stage.setting("datasets", dict)
        for name in {"given", *stage.setting("systems", list)}
        for path in (stage.input("scores") / dataset / name).glob("*.json")
    ]


def with_ablations(rows: list[Row], models: Iterable[Path]) -> list[Row]:
    """Give each PUP row the records of its dataset's ablations among these model folders."""
    pup_rows = {row.dataset: row for row in rows if row.system == "pup"}
    for model in models:
        if model.name in ABLATIONS and (row := pup_rows.get(model.parent.name)):
            row.ablations[model.name] = TrainingRecord.load(model)
    return rows
