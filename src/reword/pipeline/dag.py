"""dvc.yaml as a graph, and which of its stages are out of date."""

from pathlib import Path
from typing import NamedTuple

import networkx as nx
from dvc.exceptions import DvcException
from dvc.repo import Repo

from reword.errors import RewordError
from reword.pipeline.fingerprint import outdated


class Node(NamedTuple):
    needs: list[str]
    outputs: list[Path]
    meta: dict[str, int]
    stale: bool


def read_dag(workspace: Path, *, check: bool = True) -> dict[str, Node]:
    """Every stage by name. Without `check`, no file is hashed and no stage is called stale."""
    try:
        with Repo(str(workspace), _wait_for_lock=True) as repo, repo.lock:
            # Edges lead from a stage to the stages that it needs.
            graph = repo.index.graph
            stale = {stage for stage in graph if check and stage.changed()}
    except DvcException as error:
        raise RewordError(f"{error} {error.__cause__ or ''}".strip()) from None
    # The workspace's own code, which need not be the code that is reading it now.
    (package,) = next(stage.deps for stage in graph if stage.name == "code")
    recoded = outdated(workspace, Path(package.fs_path)) if check else set()
    stale |= {stage for stage in graph if any(Path(d.def_path) in recoded for d in stage.deps)}
    for stage in reversed(list(nx.topological_sort(graph))):
        # Running a gate again outdates nothing that the lines above have not found.
        if any(not (need.meta or {}).get("gate") for need in stale.intersection(graph[stage])):
            stale.add(stage)
    return {
        stage.name: Node(
            [need.name for need in graph.successors(stage)],
            [Path(output.fs_path) for output in stage.outs],
            stage.meta or {},
            stage in stale,
        )
        for stage in graph
    }
