"""Both runners on one small workspace, which is built once and copied for each test."""

import os
import re
import shutil
import signal
import time
from contextlib import contextmanager

import pandas as pd
import pytest
import torch
from runners import DVC, SNAKEMAKE, params_of, run, small_workspace, start, started

from reword.pipeline import reference
from reword.pipeline.dag import read_dag
from reword.training.record import TrainingRecord


@pytest.fixture(scope="module")
def finished(tmp_path_factory, tiny_encoder):
    workspace = small_workspace(tmp_path_factory.mktemp("pipeline") / "é workspace", tiny_encoder)
    with params_of(workspace) as params:
        del params["datasets"]["scenes"]
        params["search"]["systems"], params["adaptation"]["pairs_from"] = {}, {}
        params["study"]["systems"] = []
    run(workspace, *SNAKEMAKE)
    return workspace


@pytest.fixture
def workspace(finished, tmp_path):
    return shutil.copytree(finished, tmp_path / "copy")


@contextmanager
def training_vae(workspace):
    """Start a VAE training that is long enough to interrupt, and wait for its checkpoint."""
    with params_of(workspace) as params:
        params["vae"].update(epochs=12, steps_per_epoch=400)
    process = start(workspace, *DVC, "--single-item", "vae@helpdesk")
    try:
        while not list(workspace.glob(".scratch/*/checkpoint.pt")):
            assert process.poll() is None, process.stdout.read()
            time.sleep(0.05)
        yield process
    finally:
        if process.poll() is None:
            os.killpg(process.pid, signal.SIGKILL)
            process.communicate()


def test_every_result_and_log_is_written(finished):
    scores = pd.read_csv(finished / "results/scores.csv")
    assert scores["system"].tolist() == ["copy", "vae", "pup"]
    assert scores.notna().drop(columns="hardware").all(axis=None)
    assert scores["copy_rate"][0] == 1
    assert len(list(finished.glob("results/tables/pup_table_[1-6].*"))) == 18
    assert (finished / "results/figures/pup_figure_3.png").exists()
    for name in read_dag(finished):
        assert f"{name} finished" in (finished / f"logs/{name}.log").read_text()
    assert not list(finished.glob(".scratch/*"))


def test_the_ablations_leave_out_their_phases_and_train_as_long(finished):
    (pup,) = (row for row in reference.finished(finished).rows if row.system == "pup")
    epochs = {
        name: {phase: len(history) for phase, history in record.history.items()}
        for name, record in {"pup": pup.training, **pup.ablations}.items()
    }
    assert epochs["pup"] == {"pretrain": 4, "transition": 4, "drl": 4}
    assert epochs["pup_no_transition"] == {"pretrain": 4, "drl": 8}
    assert epochs["pup_no_pretrain"] == {"drl": 8}


def test_a_second_run_does_nothing(finished):
    assert "Nothing to be done" in run(finished, *SNAKEMAKE)
    assert "pipelines are up to date" in run(finished, *DVC)


def test_the_beam_size_reruns_decoding_only_and_comes_back_from_the_cache(workspace):
    before = (workspace / "results/scores.csv").read_text()
    with params_of(workspace) as params:
        params["decode"]["beam_size"] = 1
    after_training = {"decode", "score", "score_sample", "study", "ratings", "tables", "figures"}
    planned = set(re.findall(r"^(?:local)?rule (\w+):", run(workspace, *SNAKEMAKE, "-n"), re.M))
    assert planned == {"check", "all", *after_training}
    assert {row.system for row in reference.finished(workspace).rows} == {"copy"}
    assert {"decode"} < started(run(workspace, *DVC)) <= {"check", *after_training}
    assert "Nothing to be done" in run(workspace, *SNAKEMAKE)

    with params_of(workspace) as params:
        params["decode"]["beam_size"] = 8
    # The study's files are kept outside the cache, so its export runs again.
    assert started(run(workspace, *SNAKEMAKE)) <= {"check", "study"}
    assert (workspace / "results/scores.csv").read_text() == before


@pytest.mark.parametrize("runner", [SNAKEMAKE, DVC])
def test_a_late_stages_typo_stops_the_run_before_training(workspace, runner):
    with params_of(workspace) as params:
        params["seed"] = 2
        params["decode"]["beem_size"] = 4
    output = run(workspace, *runner, succeeds=False)
    assert "decode.beem_size: unknown parameter" in output
    assert started(output) == {"check"}


@pytest.mark.parametrize(("content", "message"), [(None, "No such file"), ("a\tb\nc", "line 2")])
def test_a_bad_corpus_stops_the_run_before_training(workspace, tmp_path, content, message):
    (tmp_path / "data").mkdir()
    if content:
        (tmp_path / "data/helpdesk.tsv").write_text(content)
    with params_of(workspace) as params:
        params.update(seed=2, data=str(tmp_path / "data"))
    output = run(workspace, *SNAKEMAKE, "--keep-going", succeeds=False)
    assert re.search(rf"helpdesk\.tsv.*{message}", output)
    assert started(output) == {"fetch"}


def test_the_student_can_be_switched_off(workspace):
    with params_of(workspace) as params:
        params["student"]["enabled"] = False
    assert started(run(workspace, *DVC, "transition@helpdesk")) == {"check", "distil", "transition"}
    trained, untouched = (
        TrainingRecord.load(workspace / "work/models/helpdesk" / name)
        for name in ("pup_transitioned", "pup")
    )
    assert untouched.minutes.keys() - trained.minutes.keys() == {"distil", "drl"}


def test_a_removed_system_leaves_the_tables(workspace):
    with params_of(workspace) as params:
        params["systems"], params["ablation"]["datasets"] = ["vae"], []
    run(workspace, *DVC)
    assert pd.read_csv(workspace / "results/scores.csv")["system"].tolist() == ["copy", "vae"]


@pytest.mark.skipif(os.name == "nt", reason="uses POSIX process groups")
def test_training_resumes_after_a_kill(workspace):
    with training_vae(workspace):
        pass
    output = run(workspace, *SNAKEMAKE, "--until", "vae")
    assert re.search(r"Resuming vae@helpdesk from step [1-9]", output)


@pytest.mark.skipif(os.name == "nt", reason="uses POSIX process groups")
def test_an_output_is_not_kept_if_its_parameters_changed_meanwhile(workspace):
    with training_vae(workspace) as process:
        with params_of(workspace) as params:
            params["vae"]["kl_weight"] = 0.9
        output, _ = process.communicate()
    assert "vae changed while it ran" in output
    assert read_dag(workspace)["vae@helpdesk"].stale


@pytest.mark.skipif(os.process_cpu_count() < 2, reason="needs two cores")
@pytest.mark.parametrize(("cores", "expected"), [("1", "1 thread,"), ("2", "2 threads,")])
def test_torch_gets_the_stages_thread_count(workspace, cores, expected):
    with params_of(workspace) as params:
        params["resources"]["threads"] = 2
        params["vae"]["epochs"] = 1
    output = run(workspace, "snakemake", "--cores", cores, "--until", "vae")
    assert f"vae@helpdesk started on {cores} thread" in output
    assert expected in output or torch.cuda.is_available()
