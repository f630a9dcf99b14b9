"""Which code made a result."""

import re
import subprocess
from importlib.metadata import version
from pathlib import Path

import reword

PACKAGE = Path(reword.__file__).parent


def commit() -> str:
    """The checkout's commit, or the one that the installed wheel was built from."""
    checkout = PACKAGE.parents[1]
    if (checkout / ".git").exists():
        command = ["git", "describe", "--always", "--dirty", "--exclude=*"]
        return subprocess.check_output(command, cwd=checkout, text=True).strip()
    built = re.search(r"\+g(\w+)(\.d)?", version("reword"))
    return built[1] + "-dirty" * bool(built[2]) if built else "unknown"
