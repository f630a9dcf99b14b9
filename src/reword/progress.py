"""Progress bars on standard error."""

import sys
from collections.abc import Iterator, Sized
from typing import Any

from tqdm import tqdm


def progress_bar(label: str, total: int, unit: str, done: int = 0) -> "tqdm[Any]":
    # A redirected bar adds a line at each refresh, so it refreshes seldom.
    interval = 0.2 if sys.stderr.isatty() else 30
    return tqdm(
        desc=label, total=total, unit=unit, initial=done, mininterval=interval, maxinterval=60
    )


def in_chunks(items: Sized, size: int, label: str) -> Iterator[slice]:
    """Slices that cover `items`, with a bar that advances as they are used."""
    with progress_bar(label, len(items), "sentence") as bar:
        for start in range(0, len(items), size):
            yield slice(start, start + size)
            bar.update(min(size, len(items) - start))
