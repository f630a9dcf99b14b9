"""Making a workspace: a folder with its own parameters, cache and results."""

import shutil
from pathlib import Path
from typing import Any

from ruamel.yaml import YAML

from reword.errors import RewordError
from reword.pipeline.provenance import PACKAGE

_COPIED = ("dvc.yaml", "Snakefile", "profiles/default/config.yaml", ".dvcignore")
# A wheel carries the top-level files; an editable install finds them in the checkout.
TEMPLATE = PACKAGE / "template" if (PACKAGE / "template").exists() else PACKAGE.parents[1]


def init(folder: Path, scale: str, data: Path | None) -> bool:
    """Make or refresh a workspace. True if it is new; an old one keeps its params.yaml."""
    if data is not None and not data.is_dir():
        raise RewordError(f"The data folder {data} does not exist.")
    yaml = YAML()
    yaml.width = 100
    yaml.representer.add_representer(
        type(None), lambda dumper, _: dumper.represent_scalar("tag:yaml.org,2002:null", "null")
    )
    params_file = folder / "params.yaml"
    is_new = not params_file.exists()
    if is_new:
        _refuse_to_overwrite(folder)
        params = yaml.load(TEMPLATE / "params.yaml")
        if scale != "demo":
            _merge(params, yaml.load(TEMPLATE / "workflow" / "scales" / f"{scale}.yaml"))
        default_data = PACKAGE / "corpora" / "demo" if scale == "demo" else folder / "data"
        (data or default_data).mkdir(parents=True, exist_ok=True)
        params["code"], params["data"] = str(PACKAGE), str((data or default_data).resolve())
        folder.mkdir(parents=True, exist_ok=True)
        yaml.dump(params, params_file)
    else:
        _refuse_to_differ(params_file, yaml.load(params_file), scale, data)
    if folder.resolve() != TEMPLATE:
        # DVC's config is where users add a remote, so it is written once.
        for name in _COPIED + (".dvc/config",) * (not (folder / ".dvc/config").exists()):
            (folder / name).parent.mkdir(parents=True, exist_ok=True)
            shutil.copyfile(TEMPLATE / name, folder / name)
    return is_new


def _merge(params: dict[str, Any], changes: dict[str, Any]) -> None:
    for key, value in changes.items():
        # A scale names all of its corpora and supervised rows; it does not add to the demo's.
        if isinstance(value, dict) and key not in ("datasets", "pairs_from", "supervised"):
            _merge(params[key], value)
        else:
            params[key] = value


def _refuse_to_overwrite(folder: Path) -> None:
    if folder.is_file():
        raise RewordError(f"{folder} is a file, not a folder.")
    for path in (folder / name for name in (*_COPIED, ".dvc/config")):
        if (
            path.exists()
            and path.read_bytes() != (TEMPLATE / path.relative_to(folder)).read_bytes()
        ):
            raise RewordError(f"{path} exists and would be overwritten. Choose another folder.")


def _refuse_to_differ(path: Path, params: Any, scale: str, data: Path | None) -> None:
    if not isinstance(params, dict) or not {"scale", "code", "data"} <= params.keys():
        raise RewordError(f"{path} belongs to something other than reword. Choose another folder.")
    if params["scale"] != scale:
        raise RewordError(f"{path} is for the {params['scale']} scale. Choose another folder.")
    if data is not None and data.resolve() != (path.parent / params["data"]).resolve():
        raise RewordError(f"{path} reads its data from {params['data']}. Edit `data` there.")
