import re
import subprocess
import sys
from pathlib import Path

BENCHMARKS = Path(__file__).parents[1] / "benchmarks"

WITH_TORCH_ALONE = """
import sys

absent = "dvc spacy pydantic transformers sentence_transformers torchtext platformdirs pandas"
sys.modules.update(dict.fromkeys(absent.split()))
import reinforce

reinforce._TURNS = 1
sys.argv[1:] = ["--synthetic", "--seconds", "0"]
reinforce.main()
"""


def test_the_synthetic_benchmark_needs_only_torch_and_ends_with_its_ratio():
    command = [sys.executable, "-c", WITH_TORCH_ALONE]
    lines = subprocess.check_output(command, cwd=BENCHMARKS, text=True).splitlines()
    assert lines[0].startswith("SYNTHETIC")
    assert re.fullmatch(r"At equal batch size .*: [\d.]+x", lines[-2])
    assert re.fullmatch(r".*target 20x\): [\d.]+x", lines[-1])
