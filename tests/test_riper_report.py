import numpy as np
import pandas as pd
import pytest
from test_report import row

from reword.evaluation.bootstrap import RESAMPLES, interval
from reword.evaluation.metrics import score
from reword.pipeline.reference import merge
from reword.report.write import write_tables


def paired(system, bleu2, split="pairs", noise=0.0):
    made = row(system)
    made.dataset, made.corpus.split = f"quora_{split}", split
    made.corpus.overlap = {"source": 0.6 * (split == "pairs")}
    made.metrics["bleu2"], made.training.vocabulary = bleu2, 1000 + 7000 * ("8k" in system)
    made.resampled["bleu2"] = (bleu2 + np.linspace(-noise, noise, RESAMPLES)).tolist()
    made.test_references = {"corpus sentence": "corpus reference"}
    return made


ROWS = [
    paired("copy", 0.48),
    paired("riper_v1k", 0.40),
    paired("riper_v1k_no_rl", 0.39),
    paired("riper_v8k", 0.41, noise=0.05),
    paired("copy", 0.47, "clusters"),
    paired("riper_v1k", 0.29, "clusters"),
]


def test_each_claim_gets_its_verdict_from_the_paired_test(tmp_path):
    write_tables(ROWS, tmp_path)
    claims = pd.read_csv(tmp_path / "tables/riper_claims.csv").set_index("Comparison")
    assert claims["Verdict"].to_dict() == {
        "V1K over V1K-": "holds",
        "V1K over V8K": "inconclusive",
        "V1K over Copy of the source": "fails",
    }
    assert claims["Gap quoted from paper"]["V1K over V1K-"] == 0.011


def test_the_overlap_explains_the_drop_beyond_the_copys(tmp_path):
    write_tables(ROWS, tmp_path)
    line = pd.read_csv(tmp_path / "tables/riper_overlap.csv").iloc[1]
    assert line[["Drop", "Due to overlap", "Share of the score"]].tolist() == [0.11, 0.1, 0.25]


def test_each_paper_has_its_own_rows_and_the_reference_no_corpus_text(tmp_path):
    write_tables(ROWS, tmp_path / "workspace")
    assert "corpus reference" in (tmp_path / "workspace/tables/riper_table_4.md").read_text()
    merge([*ROWS, row("pup")], tmp_path / "reference")
    tables = tmp_path / "reference/tables"
    assert "| V1K | 0.400 ±0.000 [0.453] |" in (tables / "riper_table_2.md").read_text()
    assert "| PUP |" not in (tables / "riper_table_2.md").read_text()
    assert "V1K" not in "".join(path.read_text() for path in tables.glob("pup_*"))
    assert (tmp_path / "reference/figures/riper_vocabulary.png").exists()
    texts = [path.read_text() for path in tmp_path.glob("reference/*/**/*.json")]
    assert texts
    assert not any("corpus reference" in text for text in texts)


def test_bleu_2_is_resampled_as_a_corpus_score():
    references = ["a b c d"] * 200
    scores = score(references, references, ["a b c d", "a x"] * 100)
    low, high = interval(scores.resampled_bleu2())
    assert scores.bleu2 == pytest.approx((5 / 6 * 3 / 4) ** 0.5 * np.exp(1 - 4 / 3))
    assert scores.bleu2 - 0.1 < low < scores.bleu2 < high < scores.bleu2 + 0.1
