"""The PUP paper's tables, and the paired tests behind them."""

import json
from collections.abc import Iterator, Sequence
from itertools import groupby
from typing import Any

from reword.evaluation.bootstrap import RESAMPLES, interval, paired_test
from reword.evaluation.rows import Row
from reword.report import labels
from reword.report.notes import (
    approximation_notes,
    judge_notes,
    missing_notes,
    provenance_notes,
    reward_notes,
    scale_note,
    test_notes,
    vae_notes,
)
from reword.report.published import CORPUS_SIZES, SCORES, quoted_score
from reword.report.table import Cell, Number, Table

_COLUMNS = {
    "ibleu": ("iBLEU", ".2f"),
    "bleu": ("BLEU", ".2f"),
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
_TABLE_2, _TABLE_3 = ("quora", "wikianswers"), ("mscoco", "twitter")
_INTERVALS = "± is half of the 95% bootstrap interval."
_QUOTED = "Figures in [brackets] are quoted from the paper."


def pup_tables(rows: Sequence[Row]) -> list[Table]:
    """Every table but the human study's."""
    # Table 2 has the corpora to which systems are adapted, and Table 3 the others.
    adapted_to = {*_TABLE_2, *(row.origin for row in rows if labels.is_adapted(row))}
    return [
        _corpora(rows),
        _metrics(2, "with domain adaptation", rows, adapted_to),
        _metrics(
            3,
            "without domain adaptation",
            rows,
            {*_TABLE_3, *(r.origin for r in rows)} - adapted_to,
        ),
        _rewards([row for row in rows if not labels.is_adapted(row)]),
        _examples(rows),
        _paired_tests(rows),
        _settings(rows),
    ]


def _corpora(rows: Sequence[Row]) -> Table:
    body: list[dict[str, Cell]] = []
    for row in {row.dataset: row for row in rows if not row.sample_of}.values():
        quoted = CORPUS_SIZES.get(row.dataset, {})
        sizes = {
            key.title(): Number(getattr(row.corpus, key), ",.0f", quoted=quoted.get(key))
            for key in ("train", "valid", "test", "vocabulary")
        }
        body.append({"Corpus": labels.corpus_label(row), **sizes})
    units = "Train counts unpaired sentences; Valid and Test count pairs."
    absent = [corpus for corpus in SCORES if all(row.origin != corpus for row in rows)]
    notes = [scale_note(rows), *missing_notes(rows, absent), units, *_legend(body)]
    return Table("pup_table_1", "PUP Table 1: corpora", body, notes)


def _metrics(number: int, title: str, all_rows: Sequence[Row], corpora: set[str]) -> Table:
    rows = [row for row in all_rows if row.origin in corpora]
    shown = ("ibleu", "bleu", "rouge1", "rouge2", "self_bleu", "copy_rate", "judge_similarity")
    body = [_scored(row, shown) | _cost(row) for row in rows]
    notes = [
        scale_note(all_rows),
        *missing_notes(all_rows, (corpus for corpus in SCORES if corpus in corpora)),
        *_legend(body),
        *test_notes(rows),
        *approximation_notes(rows),
        *judge_notes(rows),
        *vae_notes(rows),
        "Sentences and Minutes give the training behind a row, with every stage that it needs.",
        *provenance_notes(rows),
    ]
    return Table(f"pup_table_{number}", f"PUP Table {number}: corpora {title}", body, notes)


def _rewards(rows: Sequence[Row]) -> Table:
    terms = ("reward_diversity", "reward_fluency", "reward_similarity")
    shown = (*terms, "reward", "self_bleu", "copy_rate", "judge_similarity")
    body = [_scored(row, shown) for row in rows]
    notes = [
        scale_note(rows),
        *_legend(body),
        *test_notes(rows),
        *approximation_notes(rows),
        "Each term is averaged after its threshold, so a copy's similarity counts as zero.",
        *reward_notes(rows),
        "The paper used other scorers, so its rewards compare with these only roughly.",
        *judge_notes(rows),
    ]
    return Table("pup_table_5", "PUP Table 5: the reward and its terms", body, notes)


def _examples(rows: Sequence[Row]) -> Table:
    by_source: dict[tuple[str, str], dict[str, Cell]] = {}
    # Where there is a sample, it alone has every system.
    sampled = {row.sample_of for row in rows}
    for row in rows:
        if row.system == "copy" or labels.is_adapted(row) or row.dataset in sampled:
            continue
        for source, output in (row.test_examples or row.examples).items():
            line: dict[str, Cell] = {"Corpus": row.corpus.title, "Source": source}
            by_source.setdefault((row.dataset, source), line)[labels.system_label(row)] = output
    origin = (
        "The sources are the first test sentences, not a selection."
        if any(row.test_examples for row in rows)
        else "The sources are model-written for this project and were fixed before training."
    )
    notes = [scale_note(rows), origin]
    return Table("pup_table_6", "PUP Table 6: examples", list(by_source.values()), notes)


def _paired_tests(rows: Sequence[Row]) -> Table:
    body: list[dict[str, Cell]] = []
    for _, group in groupby(rows, key=lambda row: row.dataset):
        by_system = {row.system: row for row in group}
        if pup := by_system.pop("pup", None):
            body += [_difference(pup, other) for other in by_system.values()]
    notes = [
        scale_note(rows),
        *_legend(body),
        f"Paired bootstrap over test pairs with {RESAMPLES:,} resamples, so the smallest p is "
        f"{2 / (RESAMPLES + 1):.3f}. It covers the choice of test pairs, not of training seed.",
    ]
    return Table("pup_paired_tests", "PUP minus each other system", body, notes)


def _settings(rows: Sequence[Row]) -> Table:
    chosen = dict.fromkeys(
        (labels.system_name(row.system), ", ".join(_flatten(row.training.settings)))
        for row in rows
        if row.training.settings
    )
    body: list[dict[str, Cell]] = [{"System": name, "Settings": text} for name, text in chosen]
    notes = [scale_note(rows), "Each is a key of params.yaml."]
    return Table("pup_settings", "The settings of the approximated rows", body, notes)


def _flatten(settings: dict[str, Any], prefix: str = "") -> Iterator[str]:
    for key, value in settings.items():
        if isinstance(value, dict):
            yield from _flatten(value, f"{prefix}{key}.")
        elif key != "pairs_from":
            yield f"{prefix}{key} {json.dumps(value)}"


def _difference(first: Row, second: Row) -> dict[str, Cell]:
    line: dict[str, Cell] = {
        "Corpus": labels.corpus_label(first),
        "Against": labels.system_label(second),
    }
    for metric in ("ibleu", "reward", "judge_similarity"):
        if metric not in second.resampled:
            continue
        title, spec = _COLUMNS[metric]
        low, high, p_value = paired_test(first.resampled[metric], second.resampled[metric])
        gap = first.metrics[metric] - second.metrics[metric]
        line |= {
            title: Number(gap, f"+{spec}", (low, high)),
            f"p ({title})": Number(p_value, ".3f"),
        }
    return line


def _scored(row: Row, metrics: Sequence[str]) -> dict[str, Cell]:
    line: dict[str, Cell] = {
        "Corpus": labels.corpus_label(row),
        "System": labels.system_label(row),
    }
    for metric in metrics:
        title, spec = _COLUMNS[metric]
        spread = interval(row.resampled[metric]) if metric in row.resampled else None
        quoted = quoted_score(row.origin, row.system, metric)
        line[title] = Number(row.metrics[metric], spec, spread, quoted)
    return line


def _cost(row: Row) -> dict[str, Cell]:
    if not row.training.minutes:
        return {}
    return {
        "Sentences": Number(row.training.sentences, ",.0f"),
        "Minutes": Number(sum(row.training.minutes.values()), ".1f"),
    }


def _legend(body: list[dict[str, Cell]]) -> list[str]:
    numbers = [cell for line in body for cell in line.values() if isinstance(cell, Number)]
    has_interval, has_quote = any(n.interval for n in numbers), any(n.quoted for n in numbers)
    return [_INTERVALS] * has_interval + [_QUOTED] * has_quote
