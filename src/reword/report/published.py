"""Figures quoted from the PUP paper (Siddique, Oymak and Hristidis, KDD 2020)."""

# Its Table 1.
CORPUS_SIZES = {"quora": {"train": 117_000, "valid": 3_000, "test": 20_000, "vocabulary": 8_000}}

_TABLE_2 = ("ibleu", "bleu", "rouge1", "rouge2")
_TABLE_5 = ("reward_diversity", "reward_fluency", "reward_similarity", "reward")
_SCORES = {
    ("quora", "vae"): (8.16, 13.96, 44.55, 22.64, 0.31, 0.72, 0.47, 0.497),
    ("quora", "upsa_published"): (12.02, 18.18, 56.51, 30.69, 0.25, 0.72, 0.68, 0.563),
    ("quora", "pup"): (14.91, 19.68, 59.77, 30.47, 0.53, 0.95, 0.81, 0.768),
}


def quoted_score(dataset: str, system: str, metric: str) -> float | None:
    figures = _SCORES.get((dataset, system), ())
    return dict(zip(_TABLE_2 + _TABLE_5, figures, strict=False)).get(metric)
