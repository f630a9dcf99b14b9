import json
import subprocess
import sys

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from rouge_score.rouge_scorer import RougeScorer

from reword.errors import RewordError
from reword.evaluation.aligned import read_aligned
from reword.evaluation.bootstrap import interval, paired_test, resampled_means
from reword.evaluation.metrics import score
from reword.files import read_lines


def write(folder, *texts):
    paths = [folder / name for name in ("source", "reference", "output")]
    for path, text in zip(paths, texts, strict=True):
        path.write_bytes(text.encode())
    return paths


def reword_score(paths, *options):
    files = [f"--{path.name}={path}" for path in paths]
    command = [sys.executable, "-m", "reword", "score", *files, *options]
    return subprocess.run(command, capture_output=True, text=True)


def test_known_values_through_the_command(tmp_path):
    paths = write(tmp_path, "A b c d?\nw x y z\n", "a b c d\np q r s\n", "a b c d\np q r s\n")
    scores = json.loads(reword_score(paths, "--json").stdout)
    assert scores.pop("signature").startswith("tok:words|")
    expected = {"n": 2, "ibleu": 85, "bleu": 100, "self_bleu": 50, "rouge1": 100, "rouge2": 100}
    assert scores == pytest.approx(expected | {"bleu2": 1, "copy_rate": 0.5})


def test_unequal_files_are_refused_with_both_counts(tmp_path):
    result = reword_score(write(tmp_path, "a\nb\nc\n", "a\nb\nc\n", "a\nb\n"))
    assert result.returncode == 1
    assert f"source has 3 lines and {tmp_path / 'output'} has 2" in result.stderr
    assert "Traceback" not in result.stderr


def test_upsas_published_row_is_reproduced(real_data, tmp_path):
    rows = [line.split("\t") for line in read_lines(real_data / "quora/upsa/aligned.tsv")[1:]]
    paths = write(tmp_path, *map("\n".join, zip(*rows, strict=True)))
    scores = json.loads(reword_score(paths, "--tokenized", "--json").stdout)
    expected = {"ibleu": 12.02, "bleu": 18.18, "self_bleu": 43.40, "rouge1": 56.52, "rouge2": 30.74}
    assert {name: scores[name] for name in expected} == pytest.approx(expected, abs=0.05)


def test_bleu2_is_corpus_level_and_keeps_question_marks():
    assert score(["x"], ["a b c?"], ["a b d?"]).bleu2 == pytest.approx((3 / 4 * 1 / 3) ** 0.5)


def test_an_empty_output_scores_zero():
    assert set(score(["a b"], ["a b"], [""]).summary().values()) == {1, 0}


texts = st.lists(st.sampled_from(["Running", "runs", "cat's", "cats,", "8.1", "é"])).map(" ".join)


@given(texts, texts)
def test_rouge_equals_rouge_score(reference, output):
    expected = RougeScorer(["rouge1", "rouge2"], use_stemmer=True).score(reference, output)
    scores = score(["x"], [reference], [output]).summary()
    assert [scores[name] for name in expected] == [100 * e.fmeasure for e in expected.values()]


def test_line_endings_and_blank_rows_change_nothing(tmp_path):
    paths = write(tmp_path, "\ufeffa\r\n\r\nb\x85b\r\n\r\n", "c\n\nd", "e\n\n\n\n\n")
    assert read_aligned(*paths) == (["a", "b\x85b"], ["c", "d"], ["e", ""])


@pytest.mark.parametrize(
    ("files", "message"),
    [(("", "", ""), "source is empty"), (("a\nb", "\nb", "a\nb"), "reference, line 1: blank")],
)
def test_files_that_cannot_be_scored_are_named(tmp_path, files, message):
    with pytest.raises(RewordError, match=message):
        read_aligned(*write(tmp_path, *files))


def test_the_interval_agrees_with_normal_theory():
    values = np.random.default_rng(0).normal(5, 2, 2500)
    low, high = interval(resampled_means({"x": values})["x"])
    assert (low + high) / 2 == pytest.approx(values.mean(), abs=0.01)
    assert (high - low) / 2 == pytest.approx(1.96 * 2 / 50, rel=0.1)


def test_separately_resampled_rows_still_pair_up():
    values = np.random.default_rng(0).normal(0, 10, 400)
    base, better = (resampled_means({"x": v})["x"] for v in (values, values + 0.01))
    assert paired_test(better, base) == pytest.approx((0.01, 0.01, 2 / 1001), abs=1e-4)
    assert paired_test(base, base).p_value == 1


def test_repeating_each_source_does_not_narrow_the_interval():
    values, sources = [n % 7 for n in range(50)], [f"source {n:02}" for n in range(50)]
    once = resampled_means({"score": values}, sources)
    assert once == resampled_means({"score": values})
    assert resampled_means({"score": values * 15}, sources * 15) == once
