"""Write scores.csv and the tables."""

from reword.pipeline.results import rows_of
from reword.pipeline.stage import Stage
from reword.report.write import write_tables


def run(stage: Stage) -> None:
    write_tables(rows_of(stage), stage.outputs[0].parent)
