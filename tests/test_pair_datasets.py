from dataclasses import replace

import pytest
from hypothesis import given
from hypothesis import strategies as st

from reword.corpora.pair_datasets import (
    LabelledPairs,
    PairDatasetSettings,
    PairSplits,
    fetch_pairs,
    split_pairs,
)
from reword.errors import LeftOut, RewordError

QUORA = PairDatasetSettings(
    title="Quora",
    format="quora",
    split="pairs",
    train_size=100_000,
    valid_size=3_000,
    test_size=30_000,
)
PARANMT = replace(QUORA, format="paranmt")


def stars(count, points):
    pairs = [(f"q{i}", f"q{i} way {j}") for i in range(count) for j in range(points)]
    return LabelledPairs(pairs, [(f"q{i}", "unrelated") for i in range(count)], False)


@pytest.mark.parametrize(
    ("count", "sizes"), [(149_000, [100_000, 3_000, 30_000]), (1_330, [1_000, 30, 300])]
)
def test_a_split_has_the_papers_sizes_or_else_their_proportions(count, sizes):
    assert list(map(len, split_pairs(stars(count, 1), QUORA, 0)[:3])) == sizes


@given(st.integers(0, 2**32 - 1))
def test_only_the_random_split_overlaps_and_no_rejected_pair_does(seed):
    labelled = stars(60, 4)
    at_random = split_pairs(labelled, QUORA, seed)
    by_cluster = split_pairs(labelled, replace(QUORA, split="clusters"), seed)
    assert at_random.overlap()["source"] > 0.7
    assert by_cluster.overlap() == {"source": 0, "reference": 0, "either": 0}
    for splits in (at_random, by_cluster):
        assert set(splits.train).isdisjoint(splits.valid + splits.test)
        assert splits.rejected
        assert dict(splits.rejected).keys().isdisjoint(dict(splits.valid + splits.test))


def test_overlap_ignores_case_punctuation_and_side():
    test = [("B!", "x"), ("y", "a"), ("A", "b"), ("z", "w")]
    overlap = PairSplits([("a", "b")], [], test, []).overlap()
    assert overlap == {"source": 0.5, "reference": 0.5, "either": 0.75}


def test_a_corpus_too_small_to_split_says_so():
    with pytest.raises(RewordError, match="too small to split: its 9 pairs"):
        split_pairs(stars(9, 1), QUORA, 0)


def test_paranmt_is_left_out_if_absent_and_a_bad_line_is_named(tmp_path):
    with pytest.raises(LeftOut, match="unpack it as"):
        fetch_pairs(PARANMT, tmp_path)
    (tmp_path / "paranmt").mkdir()
    (tmp_path / "paranmt/para-nmt-5m-processed.txt").write_text("a\tb\n\nc\td\te\n")
    with pytest.raises(RewordError, match=r"line 3: .* found 3"):
        fetch_pairs(PARANMT, tmp_path)


def test_most_of_quoras_random_test_questions_occur_in_training(real_data):
    assert split_pairs(fetch_pairs(QUORA, real_data), QUORA, 0).overlap()["either"] > 0.5
