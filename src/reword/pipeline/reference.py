"""Merging a workspace's finished rows into a folder of reference results."""

from itertools import product
from pathlib import Path
from typing import NamedTuple

from reword.errors import RewordError
from reword.evaluation.rows import Row
from reword.pipeline.dag import read_dag
from reword.pipeline.results import attach_ablations
from reword.report.figures import write_figures
from reword.report.study_table import study_table
from reword.report.table import write_table
from reword.report.write import write_tables
from reword.study.summary import Summary


class Finished(NamedTuple):
    rows: list[Row]
    ratings: Summary | None


def finished(workspace: Path) -> Finished:
    """The results whose stages, and every stage behind them, are up to date."""
    if not (workspace / "dvc.yaml").exists():
        raise RewordError(f"{workspace} is not a workspace: it has no dvc.yaml.")
    fresh = {name: node.outputs[0] for name, node in read_dag(workspace).items() if not node.stale}
    folders = [folder for name, folder in fresh.items() if name.startswith("score")]
    rows = [Row.load(path) for folder in folders for path in folder.glob("*.json")]
    if not rows:
        raise RewordError(f"{workspace} has no finished, up-to-date row. Run its pipeline first.")
    attach_ablations(rows, fresh.values())
    return Finished(rows, Summary.find(fresh["ratings"]) if "ratings" in fresh else None)


def merge(new_rows: list[Row], reference: Path, ratings: Summary | None = None) -> None:
    """Add or replace `new_rows`, keep the others, and rebuild the tables and figures."""
    # Test sentences are corpus text, which may not be redistributed.
    without_text: dict[str, object] = {"test_examples": {}, "test_references": {}}
    new_rows = [row.model_copy(update=without_text) for row in new_rows]
    old_rows = [Row.load(path) for path in sorted(reference.glob("rows/*/*.json"))]
    rows = list({(row.dataset, row.system): row for row in (*old_rows, *new_rows)}.values())
    for old, new in product(old_rows, new_rows):
        if old.scale != new.scale:
            raise RewordError(f"{reference} holds {old.scale} results, not {new.scale} ones.")
    for kept, new in product(rows, new_rows):
        if kept.dataset == new.dataset and kept.corpus.test_digest != new.corpus.test_digest:
            raise RewordError(
                f"{kept.system} in {reference} was scored on other {kept.dataset} test pairs than "
                f"{new.system}. Merge into another folder, or run {kept.system} again too."
            )
    for row in new_rows:
        row.save(reference / "rows" / row.dataset)
    if ratings:
        ratings.save(reference)
    write_tables(rows, reference)
    write_table(study_table(Summary.find(reference)), reference / "tables")
    write_figures(rows, reference / "figures")
