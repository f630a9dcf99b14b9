"""Set reword up in .venv, then run the demo pipeline (`python run.py`) or the checks
(`python run.py test`). Needs only Python 3.14 or later."""

import argparse
import hashlib
import os
import shutil
import subprocess
import sys
import venv
from collections.abc import Callable
from pathlib import Path

ROOT = Path(__file__).resolve().parent
VENV = ROOT / ".venv"
BIN = VENV / ("Scripts" if os.name == "nt" else "bin")
# The release that the reference results were made with.
TORCH = "torch==2.16.0"
TORCH_CPU_BUILDS = "https://download.pytorch.org/whl/cpu"


def run(*arguments: str, check: bool = True) -> None:
    """Run a module in the virtual environment, as if it were activated."""
    print("+", *arguments, flush=True)
    environment = {**os.environ, "PATH": os.pathsep.join([str(BIN), os.environ["PATH"]])}
    command = [str(BIN / "python"), "-m", *arguments]
    status = subprocess.run(command, cwd=ROOT, env=environment).returncode
    if status and check:
        sys.exit(status)


def once(step: Callable[[], object]) -> None:
    """Run an installation step, unless it has run here for this pyproject.toml."""
    stamp = VENV / f"{step.__name__}.done"
    wanted = hashlib.sha256((ROOT / "pyproject.toml").read_bytes() + bytes(ROOT)).hexdigest()
    if not stamp.exists() or stamp.read_text() != wanted:
        step()
        stamp.write_text(wanted)


def install_reword() -> None:
    if not shutil.which("pip", path=BIN):
        venv.create(VENV, with_pip=True, symlinks=os.name != "nt")
    if not shutil.which("nvidia-smi"):
        # Linux's default torch brings gigabytes of CUDA. If no CPU build can be had, the next
        # command takes the default one.
        source = ["--index-url", TORCH_CPU_BUILDS, "--retries", "0", "--timeout", "20"]
        run("pip", "install", "--no-deps", *source, TORCH, check=False)
    run("pip", "install", TORCH, "--editable", ".[dev]")


def install_tensorflow() -> None:
    # Not every platform has a build; without one, its test is skipped.
    run("pip", "install", "--editable", ".[use]", check=False)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("task", nargs="?", choices=["demo", "test"], default="demo")
    task = parser.parse_args().task
    if sys.version_info < (3, 14):
        sys.exit(f"reword needs Python 3.14 or later; this is {sys.version.split()[0]}.")
    once(install_reword)
    if task == "test":
        once(install_tensorflow)
        run("ruff", "check", ".")
        run("ruff", "format", "--check", ".")
        run("mypy", "src")
        run("pytest", "--numprocesses", "2", "--dist", "loadfile")
    else:
        run("snakemake", "--cores", "all")
        print(f"The tables and figures are in {ROOT / 'results'}.")


if __name__ == "__main__":
    main()
