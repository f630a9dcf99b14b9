"""Reading returned sheets: the page's downloads, filled-in spreadsheets, and MTurk's results."""

import re
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from python_calamine import CalamineError, CalamineWorkbook

from reword.corpora.delimited import HEADER_LINES, csv_rows, find_header, tidy
from reword.errors import RewordError
from reword.study.key import EXPORT_NAME, SCALE, Key
from reword.text.normalize import identity

_WORKBOOKS = {".xlsx", ".xls", ".ods"}
# Notes, and what editors and file managers leave behind.
_NOT_A_SHEET = re.compile(r"[.~].*|readme\..*|thumbs\.db|desktop\.ini", re.IGNORECASE)
_PROBLEMS_SHOWN = 20

Record = dict[str, str]


class Response(NamedTuple):
    """One rater's ratings of one task, in the order of the key's `rating_columns`."""

    task: str
    rater: str
    ratings: list[int]


def read_responses(folder: Path, key: Key) -> list[Response]:
    """Every rated row of every sheet, or an error that names each bad row."""
    responses, problems = [], []
    seen: dict[tuple[str, str], str] = {}
    for path in sorted(path for path in folder.rglob("*") if _is_sheet(path, folder)):
        records = list(_records(path))
        # Someone who fills a sheet in alone writes their name once.
        names = {record["rater"].casefold() for _, record in records} - {""}
        only_rater = names.pop() if len(names) == 1 else ""
        for number, record in records:
            where = f"{path}, row {number}"
            try:
                response = _response(record, key, only_rater)
            except ValueError as problem:
                problems.append(f"{where}: {problem}.")
                continue
            if response and (earlier := seen.setdefault(response[:2], where)) != where:
                problems.append(
                    f"{where}: {response.rater} has rated {response.task} already, in {earlier}."
                )
            elif response:
                responses.append(response)
    if problems:
        more = len(problems) - _PROBLEMS_SHOWN
        raise RewordError(
            "\n".join(problems[:_PROBLEMS_SHOWN] + [f"And {more} more."] * (more > 0))
        )
    return responses


def _is_sheet(path: Path, folder: Path) -> bool:
    return path.is_file() and not any(map(_NOT_A_SHEET.fullmatch, path.relative_to(folder).parts))


def _response(record: Record, key: Key, only_rater: str) -> Response | None:
    cells = {column: record.get(identity(column), "") for column in key.rating_columns}
    if not any(cells.values()) or record.get("assignmentstatus", "").lower() == "rejected":
        return None
    task, rater = record["task"].lower(), record["rater"].casefold() or only_rater
    export = task.partition("-")[0]
    if export != key.export and re.fullmatch(EXPORT_NAME, export):
        raise ValueError(
            f"this is from export {export}, not {key.export}. Move the sheet away, or set "
            f"`ratings.export: {export}` to tabulate that export"
        )
    if task not in key.tasks:
        raise ValueError(f"export {key.export} has no task {record['task']!r}")
    if not rater:
        raise ValueError("the rater's name is missing")
    if "\N{REPLACEMENT CHARACTER}" in rater:
        raise ValueError("the rater's name is garbled. Save the sheet as CSV in UTF-8")
    return Response(task, rater, [_rating(column, cell) for column, cell in cells.items()])


def _rating(column: str, cell: str) -> int:
    with suppress(ValueError):
        if (number := float(cell.removeprefix("'").replace(",", "."))) in SCALE:
            return int(number)
    found = repr(cell) if cell else "empty"
    raise ValueError(f"{column} is {found}, not a whole number from 1 to {SCALE[-1]}")


def _records(path: Path) -> Iterator[tuple[int, Record]]:
    """Each row by column name, with the number that a spreadsheet shows beside it."""
    start, (header, *rows) = (_workbook if path.suffix.lower() in _WORKBOOKS else _text)(path)
    names = list(map(_column, header))
    if twice := [name for name in names if name[-1:].isdigit() and names.count(name) > 1]:
        raise RewordError(f"{path}, row {start}: there are two columns for {twice[0]}.")
    for number, row in enumerate(rows, start + 1):
        yield number, {"task": "", "rater": ""} | dict(zip(names, map(tidy, row), strict=False))


def _text(path: Path) -> tuple[int, list[list[str]]]:
    """The header's number, and the rows from there on."""
    # Excel's own encodings spoil the sentences, but those are not read.
    lines = path.read_text("utf-8-sig", "replace").split("\n")
    if not (found := find_header(lines, _is_header)) or "\0" in lines[0]:
        raise _not_a_sheet(path)
    start, separator, header = found
    return start, [header, *(row for _, row in csv_rows(path, lines[start:], separator, start))]


def _workbook(path: Path) -> tuple[int, list[list[str]]]:
    try:
        with CalamineWorkbook.from_path(path) as book:
            tabs = [
                book.get_sheet_by_name(name, load_merged_cells=False).to_python(False)
                for name in book.sheet_names
            ]
    except CalamineError as error:
        raise RewordError(f"{path} is damaged: {error}") from None
    found = [
        (start + 1, rows[start:])
        for rows in ([list(map(str, row)) for row in tab] for tab in tabs)
        for start, row in enumerate(rows[:HEADER_LINES])
        if _is_header(row)
    ]
    if len(found) > 1:
        raise RewordError(f"{path} holds several tables of ratings. Save each in its own file.")
    if not found:
        raise _not_a_sheet(path)
    return found[0]


def _is_header(cells: list[str]) -> bool:
    return {"task", "similarity1"} <= set(map(_column, cells))


def _column(name: str) -> str:
    """Our name for a column: not Mechanical Turk's, and without a misread byte order mark."""
    return re.sub(r"^(input|answer|ï)", "", identity(name)).replace("workerid", "rater")


def _not_a_sheet(path: Path) -> RewordError:
    return RewordError(
        f"{path} has no header with `task` and `similarity_1`. A sheet is CSV in UTF-8, or an "
        "Excel or OpenDocument workbook."
    )
