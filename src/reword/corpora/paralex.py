"""The WikiAnswers pairs of the Paralex archive, which is read without being unpacked."""

import io
import tarfile
import zlib
from collections.abc import Iterator
from pathlib import Path, PurePosixPath

from reword.corpora.delimited import tidy
from reword.corpora.readers import Pair
from reword.errors import RewordError

# The number that the PUP paper gives for this corpus.
PAIRS = 2_000_000


def read_paralex(path: Path, enough: int = PAIRS) -> list[Pair]:
    """The questions of the first `enough` pairs, and every pair that the archive has among them.

    Without the later pairs, two paraphrases could fall on opposite sides of a split.
    """
    pairs: dict[Pair, None] = {}
    kept: set[str] = set()
    try:
        with tarfile.open(path) as archive:
            # Pairs are given in lemmas, and only the list of questions has their natural form.
            natural = {row[3]: tidy(row[0]) for row in _rows(archive, "questions.txt", 4)}
            for row in _rows(archive, "word_alignments.txt", 3):
                first, second = sorted(natural.get(lemmas, "") for lemmas in row[:2])
                if first and (len(pairs) < enough or (first in kept and second in kept)):
                    pairs[first, second] = None
                    kept.update((first, second))
    except (tarfile.TarError, EOFError, zlib.error) as error:
        raise RewordError(f"{path} is damaged or cut short: {error}") from None
    return list(pairs)


def _rows(archive: tarfile.TarFile, name: str, columns: int) -> Iterator[list[str]]:
    member = next((m for m in archive if PurePosixPath(m.name).name == name), None)
    if not (stream := member and archive.extractfile(member)):
        raise RewordError(f"{archive.name!s} holds no {name}, so it is not the Paralex archive.")
    lines = io.TextIOWrapper(stream, "utf-8", "replace", "\n")
    # The archive is scraped text, and some of its lines are incomplete.
    return (row for line in lines if len(row := line.strip().split("\t")) == columns)
