"""A running stage's view of dvc.yaml: the inputs, parameters and output that it declares."""

import hashlib
import json
from functools import reduce
from pathlib import Path
from typing import Any

from dvc.dvcfile import ProjectFile
from dvc.repo import Repo
from dvc.utils.serialize import load_yaml
from typing_extensions import TypeForm

from reword.errors import LeftOut
from reword.files import read_text, write_text
from reword.pipeline.validation import parse

PARAMS = Path("params.yaml")
WORK = Path("work")
RESULTS = Path("results")
# In place of a stage's output, this file says why there is none.
LEFT_OUT = "left_out.txt"


class Stage:
    """Only declared inputs and parameters can be read, so DVC's cache cannot miss one."""

    def __init__(self, name: str) -> None:
        self.name = name
        # DVC's resolver, not its stage loader: that reads dvc.lock, which other jobs rewrite.
        with Repo() as repo:
            project = ProjectFile(repo, str(Path("dvc.yaml").absolute()))
            definition = project.resolver.resolve_one(name)[name]
        self.threads: int = definition.get("meta", {}).get("threads", 1)
        # An output with options is a mapping from its path to them.
        self.outputs = [Path(o) if isinstance(o, str) else Path(*o) for o in definition["outs"]]
        self._inputs = [Path(path) for path in definition["deps"]]
        self._keys: list[str] = definition.get("params", [])
        self._params = self._read_params()
        self._digests = self._digest_everything()

    @property
    def output(self) -> Path:
        (folder,) = self.outputs
        folder.mkdir(parents=True, exist_ok=True)
        return folder

    def output_in(self, kind: str) -> Path:
        """The declared output in `work/<kind>`."""
        (path,) = (path for path in self.outputs if path.is_relative_to(WORK / kind))
        return path

    @property
    def scratch(self) -> Path:
        """A folder that outlives a kill, for this stage with these inputs and parameters alone."""
        return Path(".scratch", f"{self.name}-{_digest(self._digests)[:16]}")

    def require_inputs(self) -> None:
        """Whatever needs something that was left out is left out too, except the results."""
        if not any(path.is_relative_to(RESULTS) for path in self.outputs):
            for marker in (path / LEFT_OUT for path in self._inputs if path.is_relative_to(WORK)):
                if marker.exists():
                    raise LeftOut(read_text(marker))

    def leave_out(self, reason: str) -> None:
        for path in self.outputs:
            path.mkdir(parents=True, exist_ok=True)
            if path.is_relative_to(WORK):
                write_text(path / LEFT_OUT, reason)

    def setting[T](self, key: str, kind: TypeForm[T]) -> T:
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
