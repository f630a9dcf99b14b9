"""Draw the figures."""

from reword.pipeline.results import rows_of
from reword.pipeline.stage import Stage
from reword.report.figures import write_figures


def run(stage: Stage) -> None:
    write_figures(rows_of(stage), stage.output)
