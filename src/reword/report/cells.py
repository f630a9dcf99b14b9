"""The columns that tables of both papers share."""

import json
from collections.abc import Iterator, Sequence
from typing import Any

from reword.evaluation.bootstrap import RESAMPLES, interval, paired_test
from reword.evaluation.rows import Row
from reword.report import labels
from reword.report.notes import scale_note
from reword.report.published import quoted_score
from reword.report.table import Cell, Number, Table

Line = dict[str, Cell]

COLUMNS = {
    "ibleu": ("iBLEU", ".2f"),
    "bleu": ("BLEU", ".2f"),
    "bleu2": ("BLEU-2", ".3f"),
    "rouge1": ("ROUGE-1", ".2f"),
    "rouge2": ("ROUGE-2", ".2f"),
    "self_bleu": ("Self-BLEU", ".1f"),
    "copy_rate": ("Copies", ".1%"),
    "judge_similarity": ("Judge", ".3f"),
    "reward_diversity": ("Diversity", ".2f"),
    "reward_fluency": ("Fluency", ".2f"),
    "reward_similarity": ("Similarity", ".2f"),
    "reward": ("Reward", ".3f"),
}
PAIRED_TEST = (
    f"Paired bootstrap over test pairs with {RESAMPLES:,} resamples, so the smallest p is "
    f"{2 / (RESAMPLES + 1):.3f}. It covers the choice of test pairs, not of training seed."
)
_INTERVALS = "± is half of the 95% bootstrap interval."
_QUOTED = "Figures in [brackets] are quoted from the paper."


def figure(row: Row, metric: str) -> Number:
    spread = interval(row.resampled[metric]) if metric in row.resampled else None
    quoted = quoted_score(row.origin, row.system, metric)
    return Number(row.metrics[metric], COLUMNS[metric][1], spread, quoted)


def scored(row: Row, metrics: Sequence[str]) -> Line:
    names = {"Corpus": labels.corpus_label(row), "System": labels.system_label(row)}
    return {**names, **{COLUMNS[metric][0]: figure(row, metric) for metric in metrics}}


def gap(first: Row, second: Row, metric: str) -> tuple[Number, Number]:
    """First minus second, and the p-value of no difference."""
    low, high, p_value = paired_test(first.resampled[metric], second.resampled[metric])
    value = first.metrics[metric] - second.metrics[metric]
    return Number(value, f"+{COLUMNS[metric][1]}", (low, high)), Number(p_value, ".3f")


def cost(row: Row, unit: str) -> Line:
    if not row.training.minutes:
        return {}
    return {
        unit: Number(row.training.sentences, ",.0f"),
        "Minutes": Number(sum(row.training.minutes.values()), ".1f"),
    }


def legend(body: list[Line]) -> list[str]:
    numbers = [cell for line in body for cell in line.values() if isinstance(cell, Number)]
    has_interval = any(n.interval for n in numbers)
    return [_INTERVALS] * has_interval + [_QUOTED] * any(n.quoted is not None for n in numbers)


def settings_table(name: str, title: str, rows: Sequence[Row]) -> Table:
    chosen = dict.fromkeys(
        (labels.system_name(row.system), ", ".join(_flatten(row.training.settings)))
        for row in rows
        if row.training.settings
    )
    body: list[Line] = [{"System": system, "Settings": text} for system, text in chosen]
    return Table(name, title, body, [scale_note(rows), "Each is a key of params.yaml."])


def _flatten(settings: dict[str, Any], prefix: str = "") -> Iterator[str]:
    for key, value in settings.items():
        if isinstance(value, dict):
            yield from _flatten(value, f"{prefix}{key}.")
        elif key != "pairs_from":
            yield f"{prefix}{key} {json.dumps(value)}"
