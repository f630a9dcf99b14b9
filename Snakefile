"""Snakemake schedules the stages of dvc.yaml; DVC runs and caches each one.

So there is one DAG, and either runner finds the other's work done. Each stage of dvc.yaml is a
rule here, and each cell of its matrix a job.
"""

import os
import sys
from pathlib import Path

from snakemake.utils import min_version

from reword.errors import RewordError
from reword.pipeline.dag import read_dag

min_version("9.0")

# Stage commands say `python`, which must be this one even if its environment is not activated.
os.environ["PATH"] = os.pathsep.join([str(Path(sys.executable).parent), os.environ["PATH"]])

# Jobs output stamps, never real files: Snakemake deletes a job's outputs before it starts.
STAMPS = Path(".snakemake/stamps")
# A cluster job reads this file again, and must leave the stamps as they are.
IS_SCHEDULER = workflow.is_main_process and not workflow.remote_exec

try:
    STAGES = read_dag(Path(), check=IS_SCHEDULER)
except RewordError as error:
    sys.exit(str(error))

if IS_SCHEDULER:
    STAMPS.mkdir(parents=True, exist_ok=True)
    for name, stage in STAGES.items():
        (STAMPS / name).unlink(missing_ok=True)
        if not stage.stale:
            (STAMPS / name).touch()


def needs(wildcards):
    """A fresh stage needs nothing, so it is left alone when a gate before it runs again."""
    stage = STAGES[wildcards.stage]
    return [STAMPS / name for name in stage.needs if stage.stale]


rule all:
    input:
        [STAMPS / name for name in STAGES],


# Parts of the whole, each named for the stages that it ends with. `reword merge` tabulates one.
TARGETS = {
    "pup": ("score", "score_given", "no_transition", "no_pretrain"),
    "baselines": ("score_adapted", "score_fused", "score_sample"),
    "riper": ("score_copy", "score_pairs", "score_extra", "score_clusters"),
}

for target, families in TARGETS.items():

    rule:
        name:
            target
        input:
            [STAMPS / name for name in STAGES if name.partition("@")[0] in families],


for family, meta in {name.partition("@")[0]: stage.meta for name, stage in STAGES.items()}.items():

    rule:
        name:
            family
        input:
            needs,
        output:
            touch(STAMPS / "{stage}"),
        wildcard_constraints:
            stage=f"{family}(@.+)?",
        threads: meta.get("threads", 1)
        shell:
            "python -m dvc --wait-for-lock repro --single-item {wildcards.stage:q}"
