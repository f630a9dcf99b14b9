"""The PUP paper's tables, and the paired tests behind them."""

from collections.abc import Sequence
from itertools import groupby

from reword.evaluation.rows import Row
from reword.report import labels
from reword.report.cells import (
    COLUMNS,
    PAIRED_TEST,
    Line,
    cost,
    gap,
    legend,
    scored,
    settings_table,
)
from reword.report.notes import (
    approximation_notes,
    examples_note,
    judge_notes,
    missing_notes,
    provenance_notes,
    reward_notes,
    scale_note,
    test_notes,
    vae_notes,
)
from reword.report.published import CORPUS_SIZES, SCORES
from reword.report.table import Number, Table

_TABLE_2, _TABLE_3 = ("quora", "wikianswers"), ("mscoco", "twitter")


def pup_tables(rows: Sequence[Row]) -> list[Table]:
    """Every table but the human study's."""
    # Table 2 has the corpora to which systems are adapted, and Table 3 the others.
    adapted_to = {*_TABLE_2, *(row.origin for row in rows if row.training.is_adapted)}
    return [
        _corpora(rows),
        _metrics(2, "with domain adaptation", rows, adapted_to),
        _metrics(
            3,
            "without domain adaptation",
            rows,
            {*_TABLE_3, *(r.origin for r in rows)} - adapted_to,
        ),
        _rewards([row for row in rows if not row.training.is_adapted]),
        _examples(rows),
        _paired_tests(rows),
        settings_table("pup_settings", "The settings of the approximated rows", rows),
    ]


def _corpora(rows: Sequence[Row]) -> Table:
    body: list[Line] = []
    for row in {row.dataset: row for row in rows if not row.sample_of}.values():
        quoted = CORPUS_SIZES.get(row.dataset, {})
        sizes = {
            key.title(): Number(getattr(row.corpus, key), ",.0f", quoted=quoted.get(key))
            for key in ("train", "valid", "test", "vocabulary")
        }
        body.append({"Corpus": labels.corpus_label(row), **sizes})
    units = "Train counts unpaired sentences; Valid and Test count pairs."
    absent = [corpus for corpus in SCORES if all(row.origin != corpus for row in rows)]
    notes = [
        scale_note(rows),
        *missing_notes(rows, dict.fromkeys(absent, ())),
        units,
        *legend(body),
    ]
    return Table("pup_table_1", "PUP Table 1: corpora", body, notes)


def _metrics(number: int, title: str, all_rows: Sequence[Row], corpora: set[str]) -> Table:
    rows = [row for row in all_rows if row.origin in corpora]
    shown = ("ibleu", "bleu", "rouge1", "rouge2", "self_bleu", "copy_rate", "judge_similarity")
    body = [scored(row, shown) | cost(row, "Sentences") for row in rows]
    notes = [
        scale_note(all_rows),
        *missing_notes(all_rows, {name: SCORES[name] for name in SCORES if name in corpora}),
        *legend(body),
        *test_notes(rows),
        *approximation_notes(rows, "pup_settings"),
        *judge_notes(rows),
        *vae_notes(rows),
        "Sentences and Minutes give the training behind a row, with every stage that it needs.",
        *provenance_notes(rows),
    ]
    return Table(f"pup_table_{number}", f"PUP Table {number}: corpora {title}", body, notes)


def _rewards(rows: Sequence[Row]) -> Table:
    terms = ("reward_diversity", "reward_fluency", "reward_similarity")
    shown = (*terms, "reward", "self_bleu", "copy_rate", "judge_similarity")
    body = [scored(row, shown) for row in rows]
    notes = [
        scale_note(rows),
        *legend(body),
        *test_notes(rows),
        *approximation_notes(rows, "pup_settings"),
        "Each term is averaged after its threshold, so a copy's similarity counts as zero.",
        *reward_notes(rows),
        "The paper used other scorers, so its rewards compare with these only roughly.",
        *judge_notes(rows),
    ]
    return Table("pup_table_5", "PUP Table 5: the reward and its terms", body, notes)


def _examples(rows: Sequence[Row]) -> Table:
    by_source: dict[tuple[str, str], Line] = {}
    # Where there is a sample, it alone has every system.
    sampled = {row.sample_of for row in rows}
    for row in rows:
        if row.system == "copy" or row.training.is_adapted or row.dataset in sampled:
            continue
        for source, output in (row.test_examples or row.examples).items():
            line: Line = {"Corpus": row.corpus.title, "Source": source}
            by_source.setdefault((row.dataset, source), line)[labels.system_label(row)] = output
    notes = [scale_note(rows), examples_note(rows)]
    return Table("pup_table_6", "PUP Table 6: examples", list(by_source.values()), notes)


def _paired_tests(rows: Sequence[Row]) -> Table:
    body: list[Line] = []
    for _, group in groupby(rows, key=lambda row: row.dataset):
        by_system = {row.system: row for row in group}
        if pup := by_system.pop("pup", None):
            body += [_difference(pup, other) for other in by_system.values()]
    notes = [
        scale_note(rows),
        *legend(body),
        PAIRED_TEST,
    ]
    return Table("pup_paired_tests", "PUP minus each other system", body, notes)


def _difference(first: Row, second: Row) -> Line:
    line: Line = {"Corpus": labels.corpus_label(first), "Against": labels.system_label(second)}
    for metric in ("ibleu", "reward", "judge_similarity"):
        if metric in second.resampled:
            title = COLUMNS[metric][0]
            line[title], line[f"p ({title})"] = gap(first, second, metric)
    return line
