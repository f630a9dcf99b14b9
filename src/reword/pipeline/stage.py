"""A running stage's view of dvc.yaml: the inputs, parameters and output that it declares."""

import hashlib
import json
from functools import reduce
from pathlib import Path
from typing import Any

from dvc.dvcfile import ProjectFile
from dvc.repo import Repo
from dvc.utils.serialize import load_yaml

from reword.pipeline.validation import parse

PARAMS = Path("params.yaml")
WORK = Path("work")


class Stage:
    """Only declared inputs and parameters can be read, so DVC's cache cannot miss one."""

    def __init__(self, name: str) -> None:
        self.name = name
        # DVC's resolver, not its stage loader: that reads dvc.lock, which other jobs rewrite.
        with Repo() as repo:
            project = ProjectFile(repo, str(Path("dvc.yaml").absolute()))
            definition = project.resolver.resolve_one(name)[name]
        self.threads: int = definition.get("meta", {}).get("threads", 1)
        self.outputs = [Path(path) for path in definition["outs"]]
        self._inputs = [Path(path) for path in definition["deps"]]
        self._keys: list[str] = definition.get("params", [])
        self._params = self._read_params()
        self._digests = self._digest_everything()

    @property
    def output(self) -> Path:
        (folder,) = self.outputs
        folder.mkdir(parents=True, exist_ok=True)
        return folder

    @property
    def scratch(self) -> Path:
        """A folder that outlives a kill, for this stage with these inputs and parameters alone."""
        return Path(".scratch", f"{self.name}-{_digest(self._digests)[:16]}")

    def setting[T](self, key: str, kind: type[T]) -> T:
        return parse(kind, self._params[key], key)

    def input(self, kind: str) -> Path:
        """The declared input in `work/<kind>`."""
        (path,) = self.inputs(kind)
        return path

    def inputs(self, kind: str) -> list[Path]:
        return [path for path in self._inputs if path.is_relative_to(WORK / kind)]

    def changes(self) -> list[str]:
        """The inputs and parameters that are no longer what they were at the start."""
        self._params = self._read_params()
        return [
            name for name, now in self._digest_everything().items() if now != self._digests[name]
        ]

    def _read_params(self) -> dict[str, Any]:
        params = load_yaml(PARAMS)
        return {key: reduce(_child, key.split("."), params) for key in self._keys}

    def _digest_everything(self) -> dict[str, str]:
        digests = {key: _digest(value) for key, value in self._params.items()}
        return digests | {str(path): _digest_files(path) for path in self._inputs}


def _child(section: Any, key: str) -> Any:
    return section.get(key) if isinstance(section, dict) else None


def _digest(value: object) -> str:
    return hashlib.sha256(json.dumps(value, sort_keys=True, default=str).encode()).hexdigest()


def _digest_files(path: Path) -> str:
    digests = {}
    for file in [path, *path.rglob("*")]:
        if file.is_file() and "__pycache__" not in file.parts:
            with file.open("rb") as stream:
                digests[str(file.relative_to(path))] = hashlib.file_digest(
                    stream, "sha256"
                ).hexdigest()
    return _digest(digests)
