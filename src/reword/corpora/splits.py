"""Leak-free splits: held-out pairs, and unpaired sentences to train on."""

import random
from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence
from itertools import chain, filterfalse
from typing import NamedTuple

import networkx as nx

from reword.corpora.readers import Pair
from reword.text.normalize import identity


class Splits(NamedTuple):
    train: list[str]
    valid: list[Pair]
    test: list[Pair]
    # For supervised systems alone: the pairs that hold no validation or test sentence.
    train_pairs: list[Pair]


def split_around_test(
    pairs: Sequence[Pair], sentences: Iterable[str], test: list[Pair], valid_size: int, seed: int
) -> Splits:
    """Keep a published test set, and draw validation pairs that share no sentence with it."""
    rng = random.Random(seed)
    is_tested = occurs_in(test)
    candidates = [pair for pair in _distinct(pairs) if not any(map(is_tested, pair))]
    rng.shuffle(candidates)
    valid = candidates[:valid_size]
    held_out = _identities(valid)
    train = _unpaired(filterfalse(is_tested, sentences), pairs, held_out, rng)
    train_pairs = [pair for pair in candidates if held_out.isdisjoint(map(identity, pair))]
    return Splits(train, valid, test, train_pairs)


def split_by_component(
    pairs: Sequence[Pair],
    valid_size: int,
    test_size: int,
    seed: int,
    sentences: Iterable[str] = (),
    given_test: Sequence[Pair] = (),
) -> Splits:
    """Give each group of sentences that pairs connect to one split alone.

    `sentences` may add to the training text. With a `given_test`, no test pair is drawn, and each
    group that shares a sentence with it is dropped.
    """
    rng = random.Random(seed)
    components = _components(_distinct(pairs))
    rng.shuffle(components)
    tested = _identities(given_test)
    test = list(given_test)
    valid: list[Pair] = []
    rest: list[Pair] = []
    dropped: list[Pair] = []
    for component in components:
        if tested and not tested.isdisjoint(_identities(component)):
            dropped += component
        elif not given_test and len(test) + len(component) <= test_size:
            test += component
        elif len(valid) + len(component) <= valid_size:
            valid += component
        else:
            # One that does not fit goes to training, so that a giant cannot take the corpus.
            rest += component
    held_out = _identities(chain(test, valid, dropped))
    train = _unpaired(chain(chain.from_iterable(rest), sentences), rest, held_out, rng)
    # So that the first pairs of a split are a fair sample of it.
    for part in (valid, test, rest):
        rng.shuffle(part)
    return Splits(train, valid, test, rest)


def occurs_in(pairs: Iterable[Pair]) -> Callable[[str], bool]:
    """A test of whether a sentence is on either side of one of `pairs`."""
    known = _identities(pairs)

    def occurs(sentence: str) -> bool:
        # UPSA's test set lost its non-ASCII letters, so "caf" there is "café" in the corpus.
        key = identity(sentence)
        return key in known or key.encode("ascii", "ignore").decode() in known

    return occurs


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
