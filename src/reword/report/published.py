"""Figures quoted from PUP (Siddique, Oymak and Hristidis, 2020) and RIPER (Nomoto, 2019)."""

TITLES = {"quora": "Quora", "wikianswers": "WikiAnswers", "mscoco": "MSCOCO", "twitter": "Twitter"}
TITLES |= {"quora_pairs": "Quora", "paranmt": "ParaNMT"}

# PUP's Table 1.
CORPUS_SIZES = {
    "quora": {"train": 117_000, "valid": 3_000, "test": 20_000, "vocabulary": 8_000},
    "wikianswers": {"train": 500_000, "valid": 6_000, "test": 20_000, "vocabulary": 8_000},
    "mscoco": {"train": 110_000, "valid": 10_000, "test": 40_000, "vocabulary": 10_000},
    "twitter": {"train": 10_000, "valid": 2_000, "test": 2_000, "vocabulary": 8_000},
}

# Its Tables 2 and 3, and for Quora's unsupervised rows its Table 5.
_METRICS = ("ibleu", "bleu", "rouge1", "rouge2")
_REWARDS = ("reward_diversity", "reward_fluency", "reward_similarity", "reward")
SCORES: dict[str, dict[str, tuple[float, ...]]] = {
    "quora": {
        "pointer_generator": (5.04, 6.96, 41.89, 12.77),
        "transformer_copy": (6.17, 8.15, 44.89, 14.79),
        "shallow_fusion": (6.04, 7.95, 44.87, 14.79),
        "mtl": (4.90, 6.37, 37.64, 11.83),
        "mtl_copy": (7.22, 9.83, 47.08, 19.03),
        "dnpg": (10.39, 16.98, 56.01, 28.61),
        "vae": (8.16, 13.96, 44.55, 22.64, 0.31, 0.72, 0.47, 0.497),
        "cgmh": (9.94, 15.73, 48.73, 26.12, 0.29, 0.73, 0.49, 0.502),
        "upsa": (12.02, 18.18, 56.51, 30.69, 0.25, 0.72, 0.68, 0.563),
        "pup": (14.91, 19.68, 59.77, 30.47, 0.53, 0.95, 0.81, 0.768),
    },
    "wikianswers": {
        "pointer_generator": (21.87, 27.94, 53.99, 20.85),
        "transformer_copy": (23.25, 29.22, 53.33, 21.02),
        "shallow_fusion": (22.57, 29.76, 53.54, 20.68),
        "mtl": (18.34, 23.65, 48.19, 17.53),
        "mtl_copy": (21.87, 30.78, 54.10, 21.08),
        "dnpg": (25.60, 35.12, 56.17, 23.65),
        "vae": (17.92, 24.13, 31.87, 12.08),
        "cgmh": (20.05, 26.45, 43.31, 16.53),
        "upsa": (24.84, 32.39, 54.12, 21.45),
        "pup": (25.20, 38.22, 58.88, 26.72),
    },
    "mscoco": {
        "vae": (7.48, 11.09, 31.78, 8.66),
        "cgmh": (7.84, 11.45, 32.19, 8.67),
        "upsa": (9.26, 14.16, 37.18, 11.21),
        "pup": (10.72, 15.81, 37.38, 13.87),
    },
    "twitter": {
        "vae": (2.92, 3.46, 15.13, 3.4),
        "cgmh": (4.18, 5.32, 19.96, 5.44),
        "upsa": (4.93, 6.87, 28.34, 8.53),
        "pup": (6.62, 13.03, 39.12, 12.91),
    },
}

# Its Table 4, on Quora: each mean rating with its printed interval.
RATINGS = {
    "cgmh": {"diversity": (3.14, 0.053), "fluency": (4.1, 0.042), "similarity": (2.97, 0.055)},
    "upsa": {"diversity": (2.96, 0.052), "fluency": (4.35, 0.033), "similarity": (3.89, 0.045)},
    "pup": {"diversity": (3.27, 0.048), "fluency": (4.42, 0.027), "similarity": (4.09, 0.035)},
}

# RIPER's Tables 1, 2 and 5.
RIPER_SIZES = {
    "quora_pairs": {"train": 100_000, "valid": 3_000, "test": 30_000},
    "paranmt": {"train": 600_000, "valid": 5_000, "test": 5_000},
}
_BLEU_2 = {
    "riper_v8k": (0.447, 0.414),
    "riper_v8k_no_rl": (0.444, 0.411),
    "riper_v4k": (0.448, 0.412),
    "riper_v4k_no_rl": (0.448, 0.397),
    "riper_v1k": (0.453, 0.392),
    "riper_v1k_no_rl": (0.442, 0.391),
    "bse_rl": (0.295, 0.312),
    "bse": (0.406, 0.395),
    "vae_svg": (0.295, 0.154),
    "r_rl": (0.418,),
    "nmt": (0.399, 0.328),
    "rbm_sl": (0.435,),
    "rbm_irl": (0.431,),
}
RIPER_SCORES = {
    dataset: {system: line[column] for system, line in _BLEU_2.items() if column < len(line)}
    for column, dataset in enumerate(RIPER_SIZES)
}
RIPER_VOCABULARIES = {
    "quora_pairs": {"riper_v8k": 7_992, "riper_v4k": 3_994, "riper_v1k": 995, "bse": 28_615},
    "paranmt": {"riper_v8k": 7_981, "riper_v4k": 3_983, "riper_v1k": 994, "bse": 166_899},
}


def quoted_score(dataset: str, system: str, metric: str) -> float | None:
    if metric == "bleu2":
        return RIPER_SCORES.get(dataset, {}).get(system)
    figures = SCORES.get(dataset, {}).get(system.removesuffix("_published"), ())
    return dict(zip(_METRICS + _REWARDS, figures, strict=False)).get(metric)
