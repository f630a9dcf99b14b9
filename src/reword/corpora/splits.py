"""Leak-free splits: held-out pairs, and unpaired sentences to train on."""

import random
from collections import defaultdict
from collections.abc import Iterable, Sequence
from itertools import chain, filterfalse
from typing import NamedTuple

import networkx as nx

from reword.corpora.readers import Pair
from reword.text.normalize import identity


class Splits(NamedTuple):
    train: list[str]
    valid: list[Pair]
    test: list[Pair]


def split_around_test(
    pairs: Sequence[Pair], sentences: Iterable[str], test: list[Pair], valid_size: int, seed: int
) -> Splits:
    """Keep a published test set, and draw validation pairs that share no sentence with it."""
    rng = random.Random(seed)
    tested = _identities(test)

    def is_tested(sentence: str) -> bool:
        # UPSA's test set lost its non-ASCII letters, so "caf" there is "café" in the corpus.
        key = identity(sentence)
        return key in tested or key.encode("ascii", "ignore").decode() in tested

    candidates = [pair for pair in _distinct(pairs) if not any(map(is_tested, pair))]
    rng.shuffle(candidates)
    valid = candidates[:valid_size]
    untested = filterfalse(is_tested, sentences)
    return Splits(_unpaired(untested, pairs, _identities(valid), rng), valid, test)


def split_by_component(pairs: Sequence[Pair], valid_size: int, test_size: int, seed: int) -> Splits:
    """Give each group of sentences that pairs connect to one split alone."""
    rng = random.Random(seed)
    components = _components(_distinct(pairs))
    rng.shuffle(components)
    test: list[Pair] = []
    valid: list[Pair] = []
    rest: list[Pair] = []
    for component in components:
        # A component that does not fit goes to training, so one giant cannot take the corpus.
        if len(test) + len(component) <= test_size:
            test += component
        elif len(valid) + len(component) <= valid_size:
            valid += component
        else:
            rest += component
    return Splits(_unpaired(chain.from_iterable(rest), rest, set(), rng), valid, test)


def _unpaired(
    sentences: Iterable[str], pairs: Iterable[Pair], held_out: set[str], rng: random.Random
) -> list[str]:
    """Distinct sentences in random order: none held out, and never both sides of a pair."""
    partners = defaultdict(list)
    for first, second in (map(identity, pair) for pair in pairs):
        partners[first].append(second)
        partners[second].append(first)
    candidates = list({identity(sentence): sentence for sentence in sentences}.items())
    rng.shuffle(candidates)
    excluded = held_out | {""}
    kept = []
    for key, sentence in candidates:
        if key not in excluded:
            kept.append(sentence)
            excluded.update(partners.get(key, ()))
    return kept


def _distinct(pairs: Iterable[Pair]) -> list[Pair]:
    """One of each pair, whichever way round, and none that pairs a sentence with itself."""
    by_sentences = {frozenset(map(identity, pair)): pair for pair in pairs}
    return [pair for keys, pair in by_sentences.items() if len(keys - {""}) == 2]


def _components(pairs: Sequence[Pair]) -> list[list[Pair]]:
    groups = nx.utils.UnionFind()
    for pair in pairs:
        groups.union(*map(identity, pair))
    components = defaultdict(list)
    for pair in pairs:
        components[groups[identity(pair[0])]].append(pair)
    return list(components.values())


def _identities(pairs: Iterable[Pair]) -> set[str]:
    return {identity(sentence) for pair in pairs for sentence in pair}
