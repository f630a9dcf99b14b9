"""What rows are called, and the order they come in."""

from collections.abc import Iterable

from reword.evaluation.rows import Row
from reword.report.published import SCORES

# In the paper's order.
_SYSTEMS = {
    "copy": "Copy of the source",
    "pointer_generator": "Pointer-generator",
    "transformer_copy": "Transformer+Copy",
    "shallow_fusion": "Shallow fusion",
    "mtl": "MTL",
    "mtl_copy": "MTL+Copy",
    "dnpg": "DNPG",
    "vae": "VAE",
    "cgmh": "CGMH",
    "upsa": "UPSA",
    "upsa_published": "UPSA (authors' outputs)",
    "pup": "PUP",
}
ABLATIONS = {"pup_no_transition": "No Transition", "pup_no_pretrain": "No Pre-train"}


def in_order(rows: Iterable[Row]) -> list[Row]:
    """The paper's corpora and systems in its order, then any others by name."""

    def rank(name: str, known: Iterable[str]) -> tuple[int, str]:
        return [*known, name].index(name), name

    return sorted(rows, key=lambda r: (rank(r.origin, SCORES), r.dataset, rank(r.system, _SYSTEMS)))


def system_name(system: str) -> str:
    return _SYSTEMS.get(system, system)


def system_label(row: Row) -> str:
    return system_name(row.system) + " (approx.)" * bool(row.training.settings)


def corpus_label(row: Row) -> str:
    note = ", ".join(filter(None, [row.corpus.note, row.sample_of and "sample"]))
    return f"{row.corpus.title} ({note})" if note else row.corpus.title


def is_adapted(row: Row) -> bool:
    return "pairs_from" in row.training.settings
