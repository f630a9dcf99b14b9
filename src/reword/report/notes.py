"""The notes under a table, which say how its rows were made."""

from collections.abc import Iterable, Sequence

from reword.evaluation.rows import Row
from reword.report.labels import corpus_label, is_adapted, system_name
from reword.report.published import SCORES, TITLES

_SCALES = {
    "demo": "Demo scale: these results show only that the machinery works.",
    "laptop": "Laptop scale: far less training than in the paper.",
    "paper": "Paper scale.",
}


def scale_note(rows: Sequence[Row]) -> str:
    return _SCALES[rows[0].scale]


def test_notes(rows: Sequence[Row]) -> list[str]:
    return _distinct(
        f"{corpus_label(row)}: every system is scored on the same {row.corpus.test:,} test pairs."
        for row in rows
    )


def approximation_notes(rows: Sequence[Row]) -> list[str]:
    adapted = _distinct(
        f"The supervised rows for {row.corpus.title} learn from the pairs of "
        f"{row.training.settings['pairs_from']}, read both ways; Sentences counts each reading."
        for row in rows
        if is_adapted(row)
    )
    approximate = (
        "A row marked approx. rests on details that were not confirmed against its authors' work. "
        "pup_settings lists the values chosen."
    )
    return [approximate] * any(row.training.settings for row in rows) + adapted


def missing_notes(rows: Sequence[Row], corpora: Iterable[str]) -> list[str]:
    """Which of the paper's rows for `corpora` are not among `rows`."""
    notes = []
    for corpus in corpora if rows[0].scale != "demo" else ():
        present = {row.system for row in rows if row.origin == corpus}
        if not present:
            why = ", and its authors give it out only on request" * (corpus == "twitter")
            notes.append(f"{TITLES[corpus]} is left out: it has not been run{why}.")
        elif missing := [system_name(name) for name in SCORES[corpus] if name not in present]:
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
