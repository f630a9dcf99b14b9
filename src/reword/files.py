"""Text and JSON files, with errors that name the file."""

import json
from collections.abc import Iterable
from pathlib import Path
from typing import Any

from reword.errors import RewordError


def read_text(path: Path) -> str:
    try:
        text = path.read_text(encoding="utf-8-sig")
    except OSError as error:
        raise RewordError(f"Cannot read {path}: {error.strerror}.") from None
    except UnicodeDecodeError as error:
        line = error.object[: error.start].count(b"\n") + 1
        raise RewordError(f"{path}, line {line}: not UTF-8. Save the file as UTF-8.") from None
    if "\0" in text:
        raise RewordError(f"{path} holds NUL bytes, so it is damaged or is not UTF-8 text.")
    return text


def read_lines(path: Path) -> list[str]:
    # Not splitlines(): it also breaks at characters such as U+0085, which corpora contain.
    text = read_text(path)
    return text.removesuffix("\n").split("\n") if text else []


def write_lines(path: Path, lines: Iterable[str]) -> None:
    write_text(path, "".join(f"{line}\n" for line in lines))


def write_text(path: Path, text: str) -> None:
    """In one move, so that a kill leaves the old file or the whole of the new one."""
    path.parent.mkdir(parents=True, exist_ok=True)
    partial = path.with_name(f".{path.name}.partial")
    partial.write_text(text, encoding="utf-8", newline="\n")
    partial.replace(path)


def read_json(path: Path) -> Any:
    try:
        return json.loads(read_text(path))
    except json.JSONDecodeError as error:
        raise RewordError(f"{path} is damaged: {error}.") from None


def write_json(path: Path, value: object) -> None:
    write_text(path, json.dumps(value, ensure_ascii=False) + "\n")


def spreadsheet_text(text: str) -> str:
    """A leading apostrophe stops a spreadsheet from running the cell as a formula."""
    return f"'{text}" if text.lstrip().startswith(("=", "+", "-", "@")) else text
