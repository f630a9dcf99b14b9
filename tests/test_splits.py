from itertools import chain

import pytest
from hypothesis import given
from hypothesis import strategies as st

from reword.corpora.corruption import with_corruptions
from reword.corpora.datasets import DatasetSettings, RawDataset, fetch, split
from reword.corpora.splits import split_around_test, split_by_component
from reword.errors import RewordError
from reword.pipeline.provenance import PACKAGE

spellings = st.sampled_from(["Sentence {}?", "sentence {}", "SENTENCE,  {} !"])
sentences = st.builds(str.format, spellings, st.integers(0, 60))
pair_lists = st.lists(st.tuples(sentences, sentences), max_size=50)


def keys(texts):
    """Written apart from the product's own key, so that a fault there shows."""
    return {"".join(filter(str.isalnum, text.lower())) for text in texts} - {""}


def assert_nothing_leaks(splits, pairs):
    train, valid, test = keys(splits.train), keys(chain(*splits.valid)), keys(chain(*splits.test))
    assert not train & test
    assert not train & valid
    assert not valid & test
    assert not keys(chain(*splits.train_pairs)) & (valid | test)
    assert not [pair for pair in pairs if len(keys(pair) & train) == 2]


@given(pair_lists, st.integers(0, 9))
def test_component_split_never_leaks(pairs, seed):
    splits = split_by_component(pairs, 3, 6, seed)
    assert_nothing_leaks(splits, pairs)
    assert len(splits.valid) <= 3
    assert len(splits.test) <= 6
    assert splits == split_by_component(pairs, 3, 6, seed)


@given(pair_lists, st.lists(st.tuples(sentences, sentences), max_size=5), st.integers(0, 9))
def test_split_around_a_test_set_never_leaks(pairs, test, seed):
    splits = split_around_test(pairs, chain(*pairs), test, 3, seed)
    assert_nothing_leaks(splits, pairs)
    assert splits.test == test


@given(pair_lists, st.lists(sentences), st.lists(st.tuples(sentences, sentences), max_size=5))
def test_component_split_with_a_given_test_set_never_leaks(pairs, others, test):
    assert_nothing_leaks(split_by_component(pairs, 3, 6, 0, others, test), pairs)


def test_a_test_sentence_that_lost_its_accents_is_still_held_out():
    splits = split_around_test([], ["Is the café open?", "Other"], [("is the caf open", "x")], 0, 0)
    assert splits.train == ["Other"]


@pytest.mark.parametrize("file", ["helpdesk.tsv", "scenes.tsv"])
def test_demo_corpora_do_not_leak(file):
    settings = DatasetSettings(title="Demo", format="pairs", file=file)
    raw = fetch(settings, PACKAGE / "corpora/demo")
    splits = split(raw, settings, seed=0)
    assert_nothing_leaks(splits, raw.pairs)
    assert (len(splits.valid), len(splits.test)) == (36, 72)


def test_real_quora_does_not_leak(real_data):
    settings = DatasetSettings(title="Quora", format="quora")
    raw = fetch(settings, real_data)
    splits = split(raw, settings, seed=0)
    assert_nothing_leaks(splits, raw.pairs)
    assert (len(splits.valid), len(splits.test)) == (3_000, 20_000)
    assert len(splits.train) > 65_000
    in_ascii = (text.encode("ascii", "ignore").decode() for text in splits.train)
    assert not keys(in_ascii) & keys(chain(*splits.test))


def test_a_corpus_too_small_to_split_is_refused():
    settings = DatasetSettings(title="Tiny", format="pairs", file="tiny.tsv")
    with pytest.raises(RewordError, match=r"tiny\.tsv is too small"):
        split(RawDataset([("a", "b")]), settings, seed=0)


@given(st.lists(st.text("ab ", min_size=1).filter(str.strip), min_size=1), st.integers(0, 9))
def test_every_corruption_differs_from_its_sentence(texts, seed):
    examples = with_corruptions(texts, seed)
    assert examples[::2] == [(text, True) for text in texts]
    for text, (damaged, acceptable) in zip(texts, examples[1::2], strict=True):
        assert damaged.split() not in ([], text.split())
        assert not acceptable
