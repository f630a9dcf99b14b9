import subprocess
import sys

import pytest
from dvc.utils.serialize import load_yaml

from reword.errors import RewordError
from reword.pipeline.dag import read_dag
from reword.pipeline.params import Params, load_params
from reword.pipeline.validation import parse
from reword.pipeline.workspace import TEMPLATE, init


@pytest.mark.parametrize("scale", ["demo", "laptop", "paper"])
def test_every_scale_is_valid_and_completes_the_papers_schedules(tmp_path, scale):
    init(tmp_path, scale, None)
    params = load_params(tmp_path / "params.yaml")
    assert params.scale == scale
    last_omega = params.transition.epochs + params.drl.epochs
    assert params.exploration.kappa**last_omega == pytest.approx(0.9995**2000, abs=0.005)


def test_the_paper_scale_holds_the_papers_values(tmp_path):
    init(tmp_path, "paper", None)
    p = load_params(tmp_path / "params.yaml")
    assert (p.vae.size, p.vae.layers, p.vae.epochs) == (300, 2, 15)
    assert (p.policy.size, p.policy.layers, p.policy.dropout) == (300, 2, 0.5)
    assert (p.pretrain.epochs, p.transition.epochs + p.drl.epochs) == (15, 2000)
    phases = [p.pretrain, p.transition, p.drl]
    assert [phase.learning_rate for phase in phases[1:]] == [1e-3, 1e-4]
    assert (p.transition.samples, p.drl.samples, p.student.enabled) == (1, 1, False)
    assert {(s.batch_size, s.clip_norm, s.steps_per_epoch) for s in phases} == {(32, 2, None)}
    assert (p.transition.slow_down, p.exploration.kappa, p.decode.beam_size) == (8, 0.9995, 8)
    assert (p.preprocess.max_length, p.preprocess.min_count) == (15, 4)
    assert list(vars(p.reward).values()) == [0.4, 0.3, 0.3, 0.3, 0.98, 0.3]


@pytest.mark.parametrize(
    ("section", "change", "message"),
    [
        ("decode", {"beam_szie": 4}, r"decode\.beam_szie: unknown parameter"),
        ("decode", {"beam_size": 0}, r"decode\.beam_size: .*but it is 0"),
        ("decode", {"beam_size": True}, r"decode\.beam_size: .*but it is True"),
        ("policy", {"dropout": 1.5}, r"policy\.dropout: .*1\.5"),
        ("drl", {"learning_rate": float("inf")}, r"drl\.learning_rate"),
        ("reward", {"tau_min": 0.99}, r"reward: tau_min \(0\.99\) must be below"),
        ("transition", {"slow_down": 8}, r"transition\.epochs: the hand-over takes 120"),
        ("drl", {"samples": 1}, r"drl.*at least 2"),
        ("ablation", {"datasets": ["qoura"]}, r"ablation\.datasets: qoura"),
        ("datasets", {"a; b": {"title": "A", "format": "quora"}}, r"datasets\.a; b: "),
        ("datasets", {"mine": {"title": "A", "format": "pairs"}}, r"datasets\.mine: `file`"),
        ("datasets", {"scenes_sample": {"title": "A", "format": "quora"}}, "scenes's sample"),
        (
            "search",
            {"systems": {"upsa": {"method": "upsa"}}},
            r"search\.systems\.upsa\.steps: miss",
        ),
        ("search", {"systems": {"upsa": {"method": "usa"}}}, r"search\.systems\.upsa: .*'cgmh'"),
        ("search", {"systems": {}}, r"study\.systems: cgmh, upsa is not run"),
        ("adaptation", {"pairs_from": {"scenes": "scenes"}}, "adapted to itself"),
        ("adaptation", {"pairs_from": {"scenes": "x"}}, r"pairs_from: x is not under"),
        ("adaptation", {"systems": {}}, "fusion: it needs `transformer_copy`"),
        ("fusion", {"vae": {"weight": 1}}, "vae cannot be the name"),
        ("supervised", {"datasets": {}}, "helpdesk_pairs is not under `supervised.datasets`"),
        ("supervised", {"decode": {}}, r"conv, nmt, .* is not under `supervised.decode`"),
        ("supervised", {"systems": {"x": {"network": "conv"}}}, r"systems\.x\.reinforce: missing"),
        ("drl", {"steps_per_epoch": 1.5}, r"drl\.steps_per_epoch: .*a share up to 1\.0"),
        ("ratings", {"export": "../x"}, r"ratings\.export"),
    ],
)
def test_a_bad_parameter_is_named(section, change, message):
    params = load_yaml(TEMPLATE / "params.yaml")
    params[section] |= change
    with pytest.raises(RewordError, match=message):
        parse(Params, params)


def test_init_again_refreshes_the_copies_and_keeps_what_users_edit(tmp_path):
    assert init(tmp_path, "demo", None)
    edited = [tmp_path / "params.yaml", tmp_path / ".dvc/config"]
    for path in [*edited, tmp_path / "dvc.yaml"]:
        path.write_text(path.read_text() + "# mine\n")
    assert not init(tmp_path, "demo", None)
    assert all(path.read_text().endswith("# mine\n") for path in edited)
    assert (tmp_path / "dvc.yaml").read_text() == (TEMPLATE / "dvc.yaml").read_text()


@pytest.mark.parametrize("name", ["Snakefile", "dvc.yaml", "params.yaml"])
def test_init_leaves_another_project_alone(tmp_path, name):
    (tmp_path / name).write_text("theirs: 1")
    with pytest.raises(RewordError, match="Choose another folder"):
        init(tmp_path, "demo", None)
    assert [path.read_text() for path in tmp_path.iterdir()] == ["theirs: 1"]


def test_init_never_ignores_an_option(tmp_path):
    init(tmp_path / "run", "laptop", None)
    with pytest.raises(RewordError, match="is for the laptop scale"):
        init(tmp_path / "run", "paper", None)
    with pytest.raises(RewordError, match="Edit `data`"):
        init(tmp_path / "run", "laptop", tmp_path)
    with pytest.raises(RewordError, match="absent does not exist"):
        init(tmp_path / "other", "laptop", tmp_path / "absent")


def test_all_training_waits_for_the_gate_and_the_gate_for_all_data(tmp_path):
    init(tmp_path, "laptop", None)
    stages = read_dag(tmp_path, check=False)
    heavy = [stage for stage in stages.values() if "threads" in stage.meta]
    assert heavy
    assert all("check" in stage.needs for stage in heavy)
    assert {"preprocess@quora", "acceptability", "fetch_models"} <= set(stages["check"].needs)


def test_help_loads_no_heavy_library():
    code = "import sys, reword.cli; print({'torch', 'numpy', 'dvc', 'pydantic'} & set(sys.modules))"
    assert subprocess.check_output([sys.executable, "-c", code], text=True).strip() == "set()"
