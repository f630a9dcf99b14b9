"""Rows of cells from delimited text, as people and spreadsheets save it."""

import csv
import re
from collections.abc import Callable, Iterator
from pathlib import Path

from reword.errors import RewordError
from reword.files import read_lines
from reword.text.normalize import identity

SEPARATORS = "\t;,|"
HEADER_LINES = 20  # a title above the header takes fewer than this
_QUOTED_CELL = re.compile(r'"((?:[^"]|"")*)"')

NumberedRows = Iterator[tuple[int, list[str]]]


def find_header(
    lines: list[str], is_header: Callable[[list[str]], bool]
) -> tuple[int, str, list[str]] | None:
    """The header's line number, its separator, and its names without case or punctuation."""
    for number, line in enumerate(lines[:HEADER_LINES], 1):
        for separator in SEPARATORS:
            names = [identity(cell) for cell in line.split(separator)]
            if is_header(names):
                return number, separator, names
    return None


def any_rows(path: Path) -> NumberedRows:
    """Rows cut at tabs if there are any, else at the separator that most lines have."""
    lines = read_lines(path)
    if any("\t" in line for line in lines):
        # Tab-separated corpora are unquoted, so a stray quote must not swallow the next lines.
        for number, line in enumerate(lines, 1):
            if line.strip():
                yield number, [_unquote(cell) for cell in line.split("\t")]
    else:
        separator = max(SEPARATORS, key=lambda mark: sum(mark in line for line in lines))
        yield from ((number, row) for number, row in csv_rows(path, lines, separator) if row)


def csv_rows(path: Path, lines: list[str], separator: str, lines_before: int = 0) -> NumberedRows:
    """Every row with the number of its last line. An empty one has no cells."""
    reader = csv.reader((f"{line}\n" for line in lines), delimiter=separator, strict=True)
    try:
        for row in reader:
            yield lines_before + reader.line_num, row if any(map(str.strip, row)) else []
    except csv.Error as error:
        raise RewordError(f"{path}, line {lines_before + reader.line_num}: {error}.") from None


def tidy(cell: str) -> str:
    return " ".join(cell.split())


def _unquote(cell: str) -> str:
    quoted = _QUOTED_CELL.fullmatch(cell)
    return quoted[1].replace('""', '"') if quoted else cell
