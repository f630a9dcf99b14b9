"""The notes under a table, which say how its rows were made."""

from collections.abc import Iterable, Mapping, Sequence

from reword.evaluation.rows import Row
from reword.report.labels import corpus_label, is_approximate, system_name
from reword.report.published import TITLES

_SCALES = {
    "demo": "Demo scale: these results show only that the machinery works.",
    "laptop": "Laptop scale: far less training than in the paper.",
    "paper": "Paper scale.",
}


def scale_note(rows: Sequence[Row]) -> str:
    return _SCALES[rows[0].scale] if rows else "None of these rows has been run."


def test_notes(rows: Sequence[Row]) -> list[str]:
    return _distinct(
        f"{corpus_label(row)}: every system is scored on the same {row.corpus.test:,} test pairs."
        for row in rows
    )


def examples_note(rows: Sequence[Row]) -> str:
    if any(row.test_examples for row in rows):
        return "The sources are the first test sentences, not a selection."
    return "The sources are model-written for this project and were fixed before training."


def approximation_notes(rows: Sequence[Row], table: str) -> list[str]:
    adapted = _distinct(
        f"The supervised rows for {row.corpus.title} learn from the pairs of "
        f"{row.training.settings['pairs_from']}, read both ways; Sentences counts each reading."
        for row in rows
        if row.training.is_adapted
    )
    approximate = (
        "A row marked approx. rests on details that were not confirmed against its authors' work. "
        f"{table} lists the values chosen."
    )
    return [approximate] * any(map(is_approximate, rows)) + adapted


def missing_notes(rows: Sequence[Row], expected: Mapping[str, Iterable[str]]) -> list[str]:
    """Which of each corpus's `expected` systems are not among `rows`."""
    notes = []
    for corpus in expected if rows and rows[0].scale != "demo" else ():
        present = {row.system for row in rows if row.origin == corpus}
        if not present:
            why = ", and its authors give it out only on request" * (corpus == "twitter")
            notes.append(f"{TITLES[corpus]} is left out: it has not been run{why}.")
        elif missing := [system_name(name) for name in expected[corpus] if name not in present]:
            notes.append(f"Not run on {TITLES[corpus]}: {', '.join(missing)}.")
    return notes


def judge_notes(rows: Sequence[Row]) -> list[str]:
    return _distinct(
        f"Judge is the cosine to the source under {row.scorers.judge}, which "
        + (
            "also served in training here, so it is not independent."
            if row.scorers.judge in (row.scorers.similarity, row.scorers.fluency)
            else "took no part in training."
        )
        for row in rows
    )


def reward_notes(rows: Sequence[Row]) -> list[str]:
    data = {"cola": "CoLA", "corrupted": "corrupted corpus sentences"}
    return _distinct(
        f"Similarity is from {row.scorers.similarity}. Fluency is from {row.scorers.fluency}, "
        f"fine-tuned on {data[row.scorers.fluency_data]} (Matthews correlation "
        f"{row.scorers.fluency_matthews:.3f} on the development set)."
        for row in rows
    )


def vae_notes(rows: Sequence[Row]) -> list[str]:
    return [
        f"The VAE's KL on {row.corpus.title} validation sentences is "
        f"{row.training.last('vae')['valid_kl']:.1f} nats."
        for row in rows
        if row.system == "vae" and not row.sample_of
    ]


def provenance_notes(rows: Sequence[Row]) -> list[str]:
    notes = _distinct(f"Trained on {r.training.hardware}." for r in rows if r.training.hardware)
    for signature in _distinct(row.signature for row in rows):
        systems = _distinct(system_name(row.system) for row in rows if row.signature == signature)
        notes.append(f"Signature for {'; '.join(systems)}: {signature}")
    return notes


def _distinct(texts: Iterable[str]) -> list[str]:
    return list(dict.fromkeys(texts))
