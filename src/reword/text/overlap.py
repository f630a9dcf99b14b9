"""The protocol's tokens and sentence-level BLEU, shared by the metrics and the reward."""

import math
import re
from collections import Counter
from collections.abc import Hashable, Sequence

_TOKEN = re.compile(r"'\w+|\w+|[^\w\s]")
ZERO_COUNT = 0.1  # Chen and Cherry's smoothing method 1


def split_tokens(sentence: str, *, tokenized: bool = False) -> list[str]:
    """Lower-cased tokens, punctuation included."""
    return sentence.lower().split() if tokenized else _TOKEN.findall(sentence.lower())


def bleu_tokens(sentence: str, *, tokenized: bool = False) -> list[str]:
    """The tokens of the PUP tables: natural text also loses its question marks."""
    return split_tokens(sentence if tokenized else sentence.replace("?", " "), tokenized=tokenized)


def sentence_bleu(
    output: Sequence[Hashable], reference: Sequence[Hashable], order: int = 4, smooth: bool = True
) -> float:
    """BLEU from 0 to 1, equal to NLTK's with smoothing method 1 at a fraction of its cost."""
    log_precision = 0.0
    for n in range(1, order + 1):
        matches = (_ngrams(output, n) & _ngrams(reference, n)).total()
        if not matches and (n == 1 or not smooth):
            return 0.0
        log_precision += math.log((matches or ZERO_COUNT) / max(1, len(output) - n + 1))
    log_brevity = min(0.0, 1 - len(reference) / len(output))
    return math.exp(log_brevity + log_precision / order)


def _ngrams(tokens: Sequence[Hashable], n: int) -> Counter[tuple[Hashable, ...]]:
    return Counter(zip(*(tokens[start:] for start in range(n)), strict=False))
