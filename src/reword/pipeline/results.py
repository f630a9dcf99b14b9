"""The score files that params.yaml asks for."""

from reword.evaluation.rows import Row
from reword.pipeline.stage import Stage

_ABLATIONS = ["pup_no_transition", "pup_no_pretrain"]


def rows_of(stage: Stage) -> list[Row]:
    """Named, not listed: `work/scores` also keeps the rows of systems that were removed."""
    rows: list[Row] = []
    for dataset in stage.setting("datasets", dict):
        ablated = dataset in stage.setting("ablation.datasets", list)
        for name in {"given", *stage.setting("systems", list), *_ABLATIONS * ablated}:
            rows += map(Row.load, (stage.input("scores") / dataset / name).glob("*.json"))
    return rows
