"""The RIPER paper's five tables."""

from collections.abc import Sequence

from reword.evaluation.rows import Row
from reword.report import labels, notes
from reword.report.cells import Line, cost, legend, scored, settings_table
from reword.report.published import RIPER_SCORES, RIPER_SIZES, RIPER_VOCABULARIES
from reword.report.riper_claims import claims_table, overlap_table
from reword.report.table import Number, Table

_BY_VOCABULARY = ("riper_v8k", "riper_v4k", "riper_v1k", "bse")


def riper_tables(rows: Sequence[Row]) -> list[Table]:
    return [
        _corpora(rows),
        _scores(rows),
        _examples(3, rows, "riper_v8k", "paranmt"),
        _examples(4, rows, "riper_v1k", "quora_pairs"),
        _vocabularies(rows),
        claims_table(rows),
        overlap_table(rows),
        settings_table("riper_settings", "The settings of the RIPER tables' rows", rows),
    ]


def _corpora(rows: Sequence[Row]) -> Table:
    body: list[Line] = []
    for row in {row.dataset: row for row in rows}.values():
        quoted = RIPER_SIZES.get(row.dataset, {})
        line: Line = {"Corpus": labels.corpus_label(row)}
        for key in ("train", "valid", "test"):
            line[key.title()] = Number(getattr(row.corpus, key), ",.0f", quoted=quoted.get(key))
        seen = row.corpus.overlap.items()
        body.append(line | {f"{side.title()} seen": Number(share, ".1%") for side, share in seen})
    units = (
        "Sizes count pairs. The last three columns are the shares of test pairs whose source, "
        "reference, or either, also occurs in a training pair, ignoring case and punctuation."
    )
    remarks = [notes.scale_note(rows), units, *legend(body)]
    return Table("riper_table_1", "RIPER Table 1: corpora", body, remarks)


def _scores(rows: Sequence[Row]) -> Table:
    shown = ("bleu2", "self_bleu", "copy_rate", "judge_similarity")
    body = [scored(row, shown) | cost(row, "Pairs") for row in rows]
    remarks = [
        notes.scale_note(rows),
        *notes.missing_notes(rows, {name: list(s) for name, s in RIPER_SCORES.items()}),
        *legend(body),
        *notes.test_notes(rows),
        *notes.approximation_notes(rows, "riper_settings"),
        *notes.judge_notes(rows),
        "VAE-SVG-eq draws its code from the prior, so it never sees a test reference.",
        "Pairs and Minutes give the training behind a row.",
        *notes.provenance_notes(rows),
    ]
    return Table("riper_table_2", "RIPER Table 2: bigram BLEU", body, remarks)


def _examples(number: int, rows: Sequence[Row], system: str, dataset: str) -> Table:
    """The paper's system on its corpus, or else on the first that it ran on."""
    candidates = sorted((r for r in rows if r.system == system), key=lambda r: r.dataset != dataset)
    title = f"RIPER Table {number}: paraphrases by {labels.system_name(system)}"
    body: list[Line] = []
    for row in candidates[:1]:
        title += f" on {labels.corpus_label(row)}"
        for source, output in (row.test_examples or row.examples).items():
            target = {"Target": row.test_references[source]} if row.test_references else {}
            body.append({"Source": source, **target, "Generated": output})
    remarks = [notes.scale_note(rows), notes.examples_note(rows)]
    return Table(f"riper_table_{number}", title, body, remarks)


def _vocabularies(rows: Sequence[Row]) -> Table:
    shown = [r for r in rows if r.system in _BY_VOCABULARY and r.corpus.split == "pairs"]
    body: list[Line] = []
    for row in shown:
        size = row.training.vocabulary
        quoted = RIPER_VOCABULARIES.get(row.dataset, {}).get(row.system)
        counts = {
            "Tokens": Number(size, ",.0f", quoted=quoted),
            "Share of the words": Number(size / row.corpus.vocabulary, ".1%"),
        }
        body.append(scored(row, ()) | counts)
    remarks = [notes.scale_note(rows), *legend(body), "The four special tokens are not counted."]
    return Table("riper_table_5", "RIPER Table 5: vocabularies", body, remarks)
