"""Readers for the corpus files. Each names the file and line of whatever it cannot read."""

import csv
import re
import zipfile
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from reword.errors import RewordError
from reword.files import read_lines
from reword.text.normalize import identity

Pair = tuple[str, str]
Labelled = tuple[str, bool]

_SEPARATORS = "\t;,|"
_HEADER_LINES = 20
_QUORA_COLUMNS = ("question1", "question2", "isduplicate")
_LABELS = {"0": False, "0.0": False, "false": False, "1": True, "1.0": True, "true": True}
_COLUMN_NAME = re.compile(r"(source|target|reference|paraphrase|sentence|question|text)[12ab]?")
_QUOTED_CELL = re.compile(r'"((?:[^"]|"")*)"')


class Quora(NamedTuple):
    duplicates: list[Pair]
    questions: list[str]


def read_quora(path: Path) -> Quora:
    lines = read_lines(path)
    start, separator, header = _find_quora_header(path, lines)
    columns = [header.index(name) for name in _QUORA_COLUMNS]
    duplicates, questions = [], []
    for number, row in _csv_rows(path, lines[start:], separator, start):
        if len(row) != len(header):
            raise RewordError(
                f"{path}, line {number}: {len(row)} columns where the header has {len(header)}. "
                "The file is damaged or cut short."
            )
        first, second, label = (_tidy(row[column]) for column in columns)
        is_duplicate = _LABELS.get(label.lower())
        if is_duplicate is None:
            raise RewordError(f"{path}, line {number}: is_duplicate is {label!r}, not 0 or 1.")
        # The official file has a few empty questions.
        present = [question for question in (first, second) if identity(question)]
        questions += present
        if is_duplicate and len(present) == 2:
            duplicates.append((first, second))
    return Quora(duplicates, questions)


def read_pairs(path: Path) -> list[Pair]:
    """Two columns of paraphrases. A header, and any title above it, is skipped."""
    rows = [
        (number, [_tidy(cell) for cell in row if cell.strip()]) for number, row in _any_rows(path)
    ]
    headers = [i for i, (_, cells) in enumerate(rows[:_HEADER_LINES]) if _are_column_names(cells)]
    pairs = []
    for number, cells in rows[headers[0] + 1 if headers else 0 :]:
        if len(cells) != 2:
            raise RewordError(
                f"{path}, line {number}: expected two sentences with a tab between them, "
                f"found {len(cells)}."
            )
        pairs.append((cells[0], cells[1]))
    return pairs


def read_upsa(sources: Path, references: Path, outputs: Path) -> tuple[list[Pair], list[str]]:
    """UPSA's test pairs and its outputs for them, put in line with one another."""
    generated = read_lines(outputs)
    targets = read_lines(references)
    # As published, the first reference sits on line 9 and the sources run on past the test set.
    targets.insert(0, targets.pop(8))
    return list(zip(read_lines(sources)[: len(generated)], targets, strict=True)), generated


def read_cola(path: Path) -> tuple[list[Labelled], list[Labelled]]:
    """CoLA's training set, and its two development sets together, as GLUE has them."""
    with zipfile.ZipFile(path) as archive:

        def part(name: str) -> list[Labelled]:
            text = archive.read(f"cola_public/raw/{name}.tsv").decode()
            rows = (line.split("\t") for line in text.splitlines())
            return [(sentence, _LABELS[label]) for _, label, _, sentence in rows]

        return part("in_domain_train"), part("in_domain_dev") + part("out_of_domain_dev")


def _find_quora_header(path: Path, lines: list[str]) -> tuple[int, str, list[str]]:
    for number, line in enumerate(lines[:_HEADER_LINES], 1):
        for separator in _SEPARATORS:
            header = [identity(cell) for cell in line.split(separator)]
            if set(_QUORA_COLUMNS) <= set(header):
                return number, separator, header
    raise RewordError(f"{path} has no header with question1, question2 and is_duplicate.")


def _are_column_names(cells: list[str]) -> bool:
    return len(cells) == 2 and all(_COLUMN_NAME.fullmatch(identity(cell)) for cell in cells)


def _any_rows(path: Path) -> Iterator[tuple[int, list[str]]]:
    """Numbered rows, cut at tabs if there are any, else at the separator that most lines have."""
    lines = read_lines(path)
    if any("\t" in line for line in lines):
        # Tab-separated corpora are unquoted, so a stray quote must not swallow the next lines.
        for number, line in enumerate(lines, 1):
            if line.strip():
                yield number, [_unquote(cell) for cell in line.split("\t")]
    else:
        separator = max(_SEPARATORS, key=lambda mark: sum(mark in line for line in lines))
        yield from _csv_rows(path, lines, separator)


def _csv_rows(
    path: Path, lines: list[str], separator: str, lines_before: int = 0
) -> Iterator[tuple[int, list[str]]]:
    reader = csv.reader((f"{line}\n" for line in lines), delimiter=separator, strict=True)
    try:
        for row in reader:
            if any(cell.strip() for cell in row):
                yield lines_before + reader.line_num, row
    except csv.Error as error:
        raise RewordError(f"{path}, line {lines_before + reader.line_num}: {error}.") from None


def _unquote(cell: str) -> str:
    quoted = _QUOTED_CELL.fullmatch(cell)
    return quoted[1].replace('""', '"') if quoted else cell


def _tidy(cell: str) -> str:
    return " ".join(cell.split())
