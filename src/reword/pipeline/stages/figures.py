"""Draw the figures."""

from reword.pipeline.results import ABLATIONS, rows_of, with_ablations
from reword.pipeline.stage import Stage
from reword.report.figures import write_figures


def run(stage: Stage) -> None:
    datasets = stage.setting("ablation.datasets", list)
    models = [stage.input("models") / dataset / name for dataset in datasets for name in ABLATIONS]
    write_figures(with_ablations(rows_of(stage), models), stage.output)
