"""Which code made a result."""

import re
import shutil
import subprocess
from importlib.metadata import version
from pathlib import Path

import reword

PACKAGE = Path(reword.__file__).parent


def commit() -> str:
    """The checkout's commit, or the one that the installed wheel was built from."""
    checkout = PACKAGE.parents[1]
    if (checkout / ".git").exists() and shutil.which("git"):
        command = ["git", "describe", "--always", "--dirty", "--exclude=*"]
        described = subprocess.run(command, cwd=checkout, text=True, capture_output=True)
        return described.stdout.strip() or "unknown"
    built = re.search(r"\+g(\w+)(\.d)?", version("reword"))
    return built[1] + "-dirty" * bool(built[2]) if built else "unknown"
