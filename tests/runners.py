"""Running the pipeline as its users do."""

import os
import re
import subprocess
import sys
from pathlib import Path

from dvc.utils.serialize import modify_yaml

SNAKEMAKE = ("snakemake", "--cores", "2")
DVC = ("dvc", "repro")
ENVIRONMENT = {
    **os.environ,
    "PATH": f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}",
}


def start(workspace, *command):
    return subprocess.Popen(
        [sys.executable, "-m", *command],
        cwd=workspace,
        env=ENVIRONMENT,
        text=True,
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        start_new_session=True,
    )


def run(workspace, *command, succeeds=True):
    process = start(workspace, *command)
    output, _ = process.communicate()
    assert (process.returncode == 0) == succeeds, output[-4000:]
    return output


def started(output):
    return {name.partition("@")[0] for name in re.findall(r"(\S+) started on \d+ thread", output)}


def params_of(workspace):
    return modify_yaml(workspace / "params.yaml")


def small_workspace(workspace, encoder):
    """The demo, with a tiny scorer and a few updates for each training."""
    run(workspace.parent, "reword", "init", workspace.name, "--scale", "demo")
    with params_of(workspace) as params:
        params["datasets"]["helpdesk"]["examples"] = ["Where is my parcel?"]
        params["preprocess"]["max_length"] = 4
        for section in ("similarity", "judge", "fluency"):
            params[section]["model"] = encoder
        for section in ("fluency", "vae", "pretrain", "student", "transition", "drl", "language"):
            params[section].update(epochs=4, steps_per_epoch=2)
        params["vae"]["size"] = params["policy"]["size"] = 16
        params["supervised"]["datasets"] = {}
        for runs in params["supervised"]["runs"].values():
            runs["datasets"] = []
    return workspace
