import csv
import io
import shutil
import subprocess

import numpy as np
import pandas as pd
import pytest

from reword.errors import RewordError
from reword.evaluation.bootstrap import resampled_means
from reword.evaluation.rows import CorpusFacts, Row, Scorers
from reword.pipeline.reference import merge
from reword.pipeline.workspace import TEMPLATE
from reword.report.reward_figure import reward_curve
from reword.report.table import Number, Table, to_csv, to_latex, to_markdown
from reword.report.write import write_tables
from reword.study.key import Key
from reword.study.summary import summarize
from reword.training.record import TrainingRecord

METRICS = ["ibleu", "bleu", "self_bleu", "rouge1", "rouge2", "copy_rate", "judge_similarity"]
METRICS += ["reward", "reward_similarity", "reward_fluency", "reward_diversity"]
AWKWARD = ["=1+1", "<b>hi</b> | [a](b)", r"50% of $5 & \input{x}_#^~", "[1] *"]


def row(system, value=0.5, commit="abc1234", scale="laptop", digest="d1"):
    epochs = [{"valid_reward": 0.1, "valid_kl": 30.0}, {"valid_reward": 0.2, "valid_kl": 31.0}]
    phases = {"pup": ["pretrain", "transition", "drl"], "vae": ["vae"]}.get(system, [])
    return Row(
        dataset="quora",
        system=system,
        scale=scale,
        commit=commit,
        signature="tok:words",
        metrics={"n": 2, **dict.fromkeys(METRICS, value)},
        corpus=CorpusFacts(
            title="Quora",
            note="excerpt",
            train=9,
            valid=3,
            test=2,
            vocabulary=7,
            test_digest=digest,
        ),
        scorers=Scorers(
            similarity="s", judge="j", fluency="f", fluency_data="cola", fluency_matthews=0.5
        ),
        training=TrainingRecord(
            minutes=dict.fromkeys(phases, 2.0), history=dict.fromkeys(phases, epochs)
        ),
        examples={"our own sentence": "reworded"},
        test_examples={"corpus sentence": "reworded"},
        resampled=resampled_means(dict.fromkeys(METRICS, value + np.array([-0.1, 0.1]))),
    )


def test_tables_put_ours_beside_the_papers(tmp_path):
    write_tables([row("pup", 0.75), row("vae"), row("copy")], tmp_path)
    text = (tmp_path / "tables/pup_table_2.md").read_text()
    assert "| Quora (excerpt) | PUP | 0.75 ±0.10 [14.91] |" in text
    assert "quoted from the paper" in text
    assert "KL on Quora validation sentences is 31.0" in text
    table = pd.read_csv(tmp_path / "tables/pup_table_2.csv")
    assert table["System"].tolist() == ["Copy of the source", "VAE", "PUP"]
    assert table["iBLEU quoted from paper"].tolist()[1:] == [8.16, 14.91]
    assert pd.read_csv(tmp_path / "scores.csv")["train_minutes"].tolist() == [0, 2, 6]
    assert "| VAE | +0.25 ±0.00 | 0.002 |" in (tmp_path / "tables/pup_paired_tests.md").read_text()
    assert "corpus sentence" in (tmp_path / "tables/pup_table_6.md").read_text()


def test_a_sample_is_a_block_of_its_own_and_an_approximation_says_so(tmp_path):
    upsa = row("upsa").model_copy(update={"dataset": "quora_sample", "sample_of": "quora"})
    upsa.training.settings = {"language": {"size": 300}}
    write_tables([upsa, row("pup"), row("mine")], tmp_path)
    text = (tmp_path / "tables/pup_table_2.md").read_text()
    assert "| Quora (excerpt, sample) | UPSA (approx.) | 0.50 ±0.10 [12.02] |" in text
    assert "| Quora (excerpt) | mine |" in text
    assert "| UPSA | language.size 300 |" in (tmp_path / "tables/pup_settings.md").read_text()
    assert "sample" not in (tmp_path / "tables/pup_table_1.md").read_text()


def test_the_tables_name_what_was_not_run(tmp_path):
    write_tables([row("pup")], tmp_path)
    assert "Not run on Quora: Pointer-gen" in (tmp_path / "tables/pup_table_2.md").read_text()
    for name in ("pup_table_1.md", "pup_table_3.csv", "pup_table_3.md", "pup_table_3.tex"):
        assert "Twitter is left out" in (tmp_path / "tables" / name).read_text()


def test_merged_ratings_stay_through_a_later_merge(tmp_path):
    key = Key(export="x12345678", corpus="Quora", systems=[], raters=3, tasks={})
    merge([row("vae")], tmp_path, summarize([], key, is_current=True))
    merge([row("pup")], tmp_path)
    assert "Export x12345678" in (tmp_path / "tables/pup_table_4.md").read_text()


def test_sentences_stay_text():
    table = Table("t", "T", [{"Text": text, "Gap": Number(-1.0)} for text in AWKWARD], [])
    first = next(csv.DictReader(io.StringIO(to_csv(table))))
    assert (first["Text"], first["Gap"]) == ("'=1+1", "-1.0")
    assert r"| \<b\>hi\</b\> \| [a]\(b) |" in to_markdown(table)
    assert r"50\% of \$5 \& \textbackslash{}input\{x\}\_\#" in to_latex(table)


@pytest.mark.skipif(not shutil.which("pdflatex"), reason="pdflatex is not installed")
def test_latex_compiles(tmp_path):
    write_tables([row("pup"), row("vae"), row("copy")], tmp_path)
    reference = TEMPLATE / "results/reference"
    tables = [
        p.read_text() for folder in (tmp_path, reference) for p in folder.glob("tables/*.tex")
    ]
    tables.append(to_latex(Table("t", "T", [{"Text": text} for text in AWKWARD], [])))
    preamble = r"\documentclass{article}\usepackage{booktabs,adjustbox}\begin{document}"
    (tmp_path / "all.tex").write_text(preamble + "".join(tables) + r"\end{document}")
    result = subprocess.run(
        ["pdflatex", "-halt-on-error", "all"], cwd=tmp_path, capture_output=True
    )
    assert result.returncode == 0, result.stdout.decode()[-2000:]


def test_pretraining_lies_before_omega_one():
    assert reward_curve(row("pup").training) == ([-1, 0, 1, 2, 3, 4], [0.1, 0.2] * 3)


def test_the_figure_draws_the_ablations_and_a_later_merge_keeps_them(tmp_path):
    figure = tmp_path / "figures/pup_figure_3.png"
    merge([row("pup")], tmp_path)
    alone = figure.read_bytes()
    merge(
        [row("pup").model_copy(update={"ablations": {"pup_no_pretrain": row("vae").training}})],
        tmp_path,
    )
    together = figure.read_bytes()
    merge([row("vae")], tmp_path)
    assert figure.read_bytes() == together != alone


def test_merging_keeps_other_rows_and_no_corpus_text(tmp_path):
    merge([row("vae", commit="old"), row("pup", commit="old")], tmp_path)
    merge([row("pup", commit="new")], tmp_path)
    assert pd.read_csv(tmp_path / "scores.csv")["commit"].tolist() == ["old", "new"]
    assert "our own sentence" in (tmp_path / "tables/pup_table_6.md").read_text()
    assert (tmp_path / "figures/pup_figure_3.png").exists()
    assert not [p for p in tmp_path.rglob("*.*") if b"corpus sentence" in p.read_bytes()]


@pytest.mark.parametrize(
    ("change", "message"), [({"scale": "demo"}, "holds laptop"), ({"digest": "d2"}, "other quora")]
)
def test_rows_that_do_not_compare_are_not_merged(tmp_path, change, message):
    merge([row("vae")], tmp_path)
    with pytest.raises(RewordError, match=message):
        merge([row("copy", **change)], tmp_path)
    assert not (tmp_path / "rows/quora/copy.json").exists()


def test_a_demo_row_cannot_replace_a_reference_row(tmp_path):
    merge([row("vae")], tmp_path)
    with pytest.raises(RewordError, match="holds laptop"):
        merge([row("vae", scale="demo")], tmp_path)


def test_the_reference_tables_are_what_their_rows_give(tmp_path):
    reference = TEMPLATE / "results/reference"
    write_tables(map(Row.load, reference.glob("rows/*/*.json")), tmp_path)
    for path in tmp_path.rglob("*.*"):
        assert path.read_text() == (reference / path.relative_to(tmp_path)).read_text()
