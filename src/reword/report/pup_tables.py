"""The PUP paper's tables, and the paired tests behind them."""

from collections.abc import Sequence
from itertools import groupby

from reword.evaluation.bootstrap import RESAMPLES, interval, paired_test
from reword.evaluation.rows import Row
from reword.report import labels
from reword.report.published import CORPUS_SIZES, quoted_score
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
_INTERVALS = "± is half of the 95% bootstrap interval."
_QUOTED = "Figures in [brackets] are quoted from the paper."


def pup_tables(rows: Sequence[Row]) -> list[Table]:
    tables = (build(rows) for build in (_corpora, _metrics, _rewards, _examples, _paired_tests))
    return [table for table in tables if table.rows]


def _corpora(rows: Sequence[Row]) -> Table:
    body: list[dict[str, Cell]] = []
    for row in {row.dataset: row for row in rows}.values():
        quoted = CORPUS_SIZES.get(row.dataset, {})
        sizes = {
            key.title(): Number(getattr(row.corpus, key), ",.0f", quoted=quoted.get(key))
            for key in ("train", "valid", "test", "vocabulary")
        }
        body.append({"Corpus": labels.corpus_label(row), **sizes})
    units = "Train counts unpaired sentences; Valid and Test count pairs."
    notes = [labels.scale_note(rows), units, *_legend(body)]
    return Table("pup_table_1", "PUP Table 1: corpora", body, notes)


def _metrics(rows: Sequence[Row]) -> Table:
    shown = ("ibleu", "bleu", "rouge1", "rouge2", "self_bleu", "copy_rate", "judge_similarity")
    body = [_scored(row, shown) | _cost(row) for row in rows]
    notes = [
        labels.scale_note(rows),
        *_legend(body),
        *labels.test_notes(rows),
        *labels.judge_notes(rows),
        *labels.vae_notes(rows),
        "Sentences and Minutes give the training behind a row, with every stage that it needs.",
        *labels.provenance_notes(rows),
    ]
    return Table("pup_table_2", "PUP Table 2: automatic metrics", body, notes)


def _rewards(rows: Sequence[Row]) -> Table:
    terms = ("reward_diversity", "reward_fluency", "reward_similarity")
    shown = (*terms, "reward", "self_bleu", "copy_rate", "judge_similarity")
    body = [_scored(row, shown) for row in rows]
    notes = [
        labels.scale_note(rows),
        *_legend(body),
        *labels.test_notes(rows),
        "Each term is averaged after its threshold, so a copy's similarity counts as zero.",
        *labels.reward_notes(rows),
        "The paper used other scorers, so its rewards compare with these only roughly.",
        *labels.judge_notes(rows),
    ]
    return Table("pup_table_5", "PUP Table 5: the reward and its terms", body, notes)


def _examples(rows: Sequence[Row]) -> Table:
    by_source: dict[tuple[str, str], dict[str, Cell]] = {}
    for row in rows:
        if row.system == "copy":
            continue
        for source, output in (row.test_examples or row.examples).items():
            line = {"Corpus": labels.corpus_label(row), "Source": source}
            by_source.setdefault((row.dataset, source), {**line})[labels.SYSTEMS[row.system]] = (
                output
            )
    origin = (
        "The sources are the first test sentences, not a selection."
        if any(row.test_examples for row in rows)
        else "The sources are model-written for this project and were fixed before training."
    )
    notes = [labels.scale_note(rows), origin]
    return Table("pup_table_6", "PUP Table 6: examples", list(by_source.values()), notes)


def _paired_tests(rows: Sequence[Row]) -> Table:
    body: list[dict[str, Cell]] = []
    for _, group in groupby(rows, key=lambda row: row.dataset):
        by_system = {row.system: row for row in group}
        if pup := by_system.pop("pup", None):
            body += [_difference(pup, other) for other in by_system.values()]
    notes = [
        labels.scale_note(rows),
        *_legend(body),
        f"Paired bootstrap over test pairs with {RESAMPLES:,} resamples, so the smallest p is "
        f"{2 / (RESAMPLES + 1):.3f}. It covers the choice of test pairs, not of training seed.",
    ]
    return Table("pup_paired_tests", "PUP minus each other system", body, notes)


def _difference(first: Row, second: Row) -> dict[str, Cell]:
    line: dict[str, Cell] = {
        "Corpus": labels.corpus_label(first),
        "Against": labels.SYSTEMS[second.system],
    }
    for metric in ("ibleu", "reward", "judge_similarity"):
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
        "System": labels.SYSTEMS[row.system],
    }
    for metric in metrics:
        title, spec = _COLUMNS[metric]
        spread = interval(row.resampled[metric]) if metric in row.resampled else None
        quoted = quoted_score(row.dataset, row.system, metric)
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
