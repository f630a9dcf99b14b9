"""Draw the figures."""

from reword.pipeline.results import attach_ablations, rows_of
from reword.pipeline.stage import Stage
from reword.report.figures import write_figures
from reword.report.labels import ABLATIONS


def run(stage: Stage) -> None:
    datasets = stage.setting("ablation.datasets", list)
    models = [stage.input("models") / dataset / name for dataset in datasets for name in ABLATIONS]
    rows = rows_of(stage)
    attach_ablations(rows, models)
    write_figures(rows, stage.output)
