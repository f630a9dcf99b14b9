"""What rows are called, the order they come in, and the notes that say how they were made."""

from collections.abc import Iterable, Sequence

from reword.evaluation.rows import Row

SYSTEMS = {
    "copy": "Copy of the source",
    "upsa_published": "UPSA (authors' outputs)",
    "vae": "VAE",
    "pup": "PUP",
}

_SCALES = {
    "demo": "Demo scale: these results show only that the machinery works.",
    "laptop": "Laptop scale: far less training than in the paper.",
    "paper": "Paper scale.",
}


def in_order(rows: Iterable[Row]) -> list[Row]:
    return sorted(rows, key=lambda row: (row.dataset, list(SYSTEMS).index(row.system)))


def corpus_label(row: Row) -> str:
    return f"{row.corpus.title} ({row.corpus.note})" if row.corpus.note else row.corpus.title


def scale_note(rows: Sequence[Row]) -> str:
    return _SCALES[rows[0].scale]


def test_notes(rows: Sequence[Row]) -> list[str]:
    return _distinct(
        f"{corpus_label(row)}: every system is scored on the same {row.corpus.test:,} test pairs."
        for row in rows
    )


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
        if row.system == "vae"
    ]


def provenance_notes(rows: Sequence[Row]) -> list[str]:
    notes = _distinct(f"Trained on {r.training.hardware}." for r in rows if r.training.hardware)
    for signature in _distinct(row.signature for row in rows):
        systems = _distinct(SYSTEMS[row.system] for row in rows if row.signature == signature)
        notes.append(f"Signature for {'; '.join(systems)}: {signature}")
    return notes


def _distinct(texts: Iterable[str]) -> list[str]:
    return list(dict.fromkeys(texts))
