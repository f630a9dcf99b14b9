"""A system's paraphrases of the test sources, or of the sample that slow systems get."""

import random
from collections.abc import Sequence
from pathlib import Path

from reword.files import read_lines
from reword.pipeline.stage import Stage

WHOLE, SAMPLE = "test.txt", "sample.txt"


def sample_rows(stage: Stage, test_size: int) -> list[int]:
    size = stage.setting("search.sample_size", int | None) or test_size
    # A sample doubles the rows of a table, which is not worth it to save half the work or less.
    if 2 * size >= test_size:
        return list(range(test_size))
    rng = random.Random(stage.setting("preprocess.split_seed", int))
    return sorted(rng.sample(range(test_size), size))


def read_sample(folder: Path, rows: Sequence[int]) -> list[str]:
    if (folder / SAMPLE).exists():
        return read_lines(folder / SAMPLE)
    outputs = read_lines(folder / WHOLE)
    return [outputs[row] for row in rows]


def systems_of(stage: Stage, dataset: str) -> list[str]:
    """The systems that params.yaml runs on a corpus. `work` also keeps those that were removed."""
    names = [*stage.setting("systems", list), *stage.setting("search.systems", dict)]
    if dataset in stage.setting("adaptation.pairs_from", dict):
        names += [*stage.setting("adaptation.systems", dict), *stage.setting("fusion", dict)]
    return names
