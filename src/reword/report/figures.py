"""Writing the figures of a results folder."""

from collections.abc import Iterable
from pathlib import Path

from reword.evaluation.rows import Row
from reword.report.labels import in_order
from reword.report.reward_figure import write_reward_figure
from reword.report.vocabulary_figure import write_vocabulary_figure


def write_figures(rows: Iterable[Row], folder: Path) -> None:
    folder.mkdir(parents=True, exist_ok=True)
    rows = in_order(rows)
    write_reward_figure(rows, folder)
    write_vocabulary_figure(rows, folder)
