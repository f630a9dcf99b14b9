"""Readers for the corpus files. Each names the file and line of whatever it cannot read."""

import re
import zipfile
from collections import defaultdict
from pathlib import Path
from typing import NamedTuple

from reword.corpora.delimited import HEADER_LINES, any_rows, csv_rows, find_header, tidy
from reword.errors import RewordError
from reword.files import read_json, read_lines
from reword.text.normalize import identity

Pair = tuple[str, str]
Labelled = tuple[str, bool]

_QUORA_COLUMNS = ("question1", "question2", "isduplicate")
_LABELS = {"0": False, "0.0": False, "false": False, "1": True, "1.0": True, "true": True}
_COLUMN_NAME = re.compile(r"(source|target|reference|paraphrase|sentence|question|text)[12ab]?")
_VOTES = re.compile(r"\(([0-6]), ?6\)")


class Judged(NamedTuple):
    """The pairs that were judged to be paraphrases, and the sentences of all pairs."""

    pairs: list[Pair]
    sentences: list[str]
    rejected: list[Pair]  # judged not to be paraphrases


def read_quora(path: Path) -> Judged:
    lines = read_lines(path)
    found = find_header(lines, lambda names: set(_QUORA_COLUMNS) <= set(names))
    if not found:
        raise RewordError(f"{path} has no header with question1, question2 and is_duplicate.")
    start, separator, header = found
    columns = [header.index(name) for name in _QUORA_COLUMNS]
    judged = Judged([], [], [])
    for number, row in csv_rows(path, lines[start:], separator, start):
        if not row:
            continue
        if len(row) != len(header):
            raise RewordError(
                f"{path}, line {number}: {len(row)} columns where the header has {len(header)}. "
                "The file is damaged or cut short."
            )
        first, second, label = (tidy(row[column]) for column in columns)
        is_duplicate = _LABELS.get(label.lower())
        if is_duplicate is None:
            raise RewordError(f"{path}, line {number}: is_duplicate is {label!r}, not 0 or 1.")
        # The official file has a few empty questions.
        present = [question for question in (first, second) if identity(question)]
        judged.sentences.extend(present)
        if len(present) == 2:
            (judged.pairs if is_duplicate else judged.rejected).append((first, second))
    return judged


def read_twitter(path: Path) -> Judged:
    """A labelled file of the Twitter URL corpus: a paraphrase has at least four of six votes."""
    pairs, sentences = [], []
    for number, row in any_rows(path):
        cells = [tidy(cell) for cell in row]
        if len(cells) < 3 or not (votes := _VOTES.fullmatch(cells[2])):
            raise RewordError(
                f"{path}, line {number}: expected two sentences, then votes such as (4,6)."
            )
        sentences += cells[:2]
        if int(votes[1]) >= 4:
            pairs.append((cells[0], cells[1]))
    return Judged(pairs, sentences, [])


def read_captions(path: Path) -> list[list[str]]:
    """Each image's captions, from one of MSCOCO's caption files."""
    by_image = defaultdict(list)
    try:
        for annotation in read_json(path)["annotations"]:
            by_image[annotation["image_id"]].append(tidy(annotation["caption"]))
    except (KeyError, TypeError, AttributeError):
        raise RewordError(
            f"{path} is not an MSCOCO caption file: it needs `annotations`, each with an "
            "`image_id` and a `caption`."
        ) from None
    return list(by_image.values())


def read_pairs(path: Path) -> list[Pair]:
    """Two columns of paraphrases. A header, and any title above it, is skipped."""
    rows = [
        (number, [tidy(cell) for cell in row if cell.strip()]) for number, row in any_rows(path)
    ]
    headers = [i for i, (_, cells) in enumerate(rows[:HEADER_LINES]) if _are_column_names(cells)]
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


def _are_column_names(cells: list[str]) -> bool:
    return len(cells) == 2 and all(_COLUMN_NAME.fullmatch(identity(cell)) for cell in cells)
