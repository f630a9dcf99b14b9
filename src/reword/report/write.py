"""Writing `scores.csv` and the tables of a results folder."""

from collections.abc import Iterable
from pathlib import Path

import pandas as pd

from reword.evaluation.rows import Row
from reword.files import write_text
from reword.report.labels import in_order
from reword.report.pup_tables import pup_tables
from reword.report.riper_tables import riper_tables
from reword.report.table import write_table


def write_tables(rows: Iterable[Row], results: Path) -> None:
    rows = in_order(rows)
    scores = pd.DataFrame(map(_scores_line, rows)).astype({"n": int}).round(4)
    write_text(results / "scores.csv", scores.to_csv(index=False, lineterminator="\n"))
    supervised = [row for row in rows if row.corpus.split]
    unsupervised = [row for row in rows if not row.corpus.split]
    for table in (*pup_tables(unsupervised), *riper_tables(supervised)):
        write_table(table, results / "tables")


def _scores_line(row: Row) -> dict[str, object]:
    return {
        "dataset": row.dataset,
        "system": row.system,
        **row.metrics,
        "train_sentences": row.training.sentences,
        "train_minutes": sum(row.training.minutes.values()),
        "scale": row.scale,
        "hardware": row.training.hardware,
        "commit": row.commit,
        "signature": row.signature,
    }
