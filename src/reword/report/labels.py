"""What rows are called, and the order they come in."""

from collections.abc import Iterable

from reword.evaluation.rows import Row
from reword.report.published import SCORES

# In the papers' order.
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
    "riper_v8k": "V8K",
    "riper_v8k_no_rl": "V8K-",
    "riper_v4k": "V4K",
    "riper_v4k_no_rl": "V4K-",
    "riper_v1k": "V1K",
    "riper_v1k_no_rl": "V1K-",
    "riper_long": "RIPER, trained longer",
    "bse_rl": "BSE+",
    "bse": "BSE",
    "vae_svg": "VAE-SVG-eq",
    "r_rl": "R-RL",
    "nmt": "NMT",
    "rbm_sl": "RbM-SL",
    "rbm_irl": "RbM-IRL",
}
_CORPORA = (*SCORES, "quora_pairs", "quora_clusters", "paranmt")
# Their authors' programs were read, so these networks rest on no guess.
_CONFIRMED = ("conv", "nmt", "vae_svg")
ABLATIONS = {"pup_no_transition": "No Transition", "pup_no_pretrain": "No Pre-train"}


def in_order(rows: Iterable[Row]) -> list[Row]:
    """The paper's corpora and systems in its order, then any others by name."""

    def rank(name: str, known: Iterable[str]) -> tuple[int, str]:
        return [*known, name].index(name), name

    return sorted(
        rows, key=lambda r: (rank(r.origin, _CORPORA), r.dataset, rank(r.system, _SYSTEMS))
    )


def system_name(system: str) -> str:
    return _SYSTEMS.get(system, system)


def system_label(row: Row) -> str:
    return system_name(row.system) + " (approx.)" * is_approximate(row)


def corpus_label(row: Row) -> str:
    note = ", ".join(filter(None, [row.corpus.note, row.sample_of and "sample"]))
    return f"{row.corpus.title} ({note})" if note else row.corpus.title


def is_approximate(row: Row) -> bool:
    return bool(row.training.settings) and row.training.settings.get("network") not in _CONFIRMED
