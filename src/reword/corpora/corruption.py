"""Acceptability examples made from a corpus alone, for when CoLA is not used."""

import random
from collections.abc import Sequence


def with_corruptions(sentences: Sequence[str], seed: int) -> list[tuple[str, bool]]:
    """Each sentence as acceptable, and a damaged copy of it as unacceptable."""
    rng = random.Random(seed)
    corpus_words = [word for sentence in sentences for word in sentence.split()]
    examples = []
    for sentence in sentences:
        words = sentence.split()
        damaged = list(words)
        while damaged == words:
            for _ in range(rng.randint(1, 3)):
                _damage(damaged, rng.choice(corpus_words), rng)
        examples += [(sentence, True), (" ".join(damaged), False)]
    return examples


def _damage(words: list[str], stray: str, rng: random.Random) -> None:
    here, there = rng.randrange(len(words)), rng.randrange(len(words))
    match rng.choice(["swap", "repeat", "replace", "drop"]):
        case "swap":
            words[here], words[there] = words[there], words[here]
        case "repeat":
            words.insert(there, words[here])
        case "replace":
            words[here] = stray
        case "drop" if len(words) > 1:
            del words[here]
