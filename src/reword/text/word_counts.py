"""Choosing a vocabulary's words. The only module that touches torchtext, which is archived."""

from collections import Counter
from collections.abc import Iterable, Sequence
from itertools import chain

from torchtext.vocab import Vocab

from reword.text.symbols import SPECIALS


def commonest_words(sentences: Iterable[Sequence[str]], size: int, min_count: int) -> list[str]:
    """The special tokens, then up to `size` words by falling frequency."""
    counts = Counter(chain.from_iterable(sentences))
    return list(Vocab(counts, max_size=size, min_freq=min_count, specials=list(SPECIALS)).itos)
