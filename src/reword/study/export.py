"""The files that raters get. None of them says which system wrote what."""

import csv
import io
import re
from collections.abc import Callable, Iterable
from pathlib import Path

from jinja2 import Environment, PackageLoader, StrictUndefined

from reword.files import spreadsheet_text, write_text
from reword.study.key import CRITERIA, SCALE, Key


def write_export(key: Key, folder: Path) -> None:
    """A file that is there already stays, since someone may have typed ratings into it."""
    templates = Environment(
        loader=PackageLoader("reword.study"), autoescape=True, undefined=StrictUndefined
    )
    shared = {"criteria": CRITERIA, "scale": SCALE, "places": key.places}
    study = {"export": key.export, "columns": key.rating_columns, "tasks": _rows(key, str)}
    texts = ["source", *(f"candidate_{place}" for place in key.places)]
    files = {
        "mturk_batch.csv": _csv(["task", *texts], _rows(key, _markup_text)),
        "mturk_template.html": templates.get_template("mturk.html").render(shared),
        "rate.html": templates.get_template("page.html").render(shared, study=study),
        # With a byte order mark, Excel reads the file as UTF-8.
        "sheet.csv": "\ufeff" + _sheet(key),
    }
    for name, text in files.items():
        if not (folder / name).exists():
            write_text(folder / name, text)


def _sheet(key: Key) -> str:
    """For rating in a spreadsheet: each candidate is followed by its empty cells."""
    header = ["task", "rater", "source"]
    for place in key.places:
        header += [f"candidate_{place}", *(f"{criterion}_{place}" for criterion in CRITERIA)]
    empty = [""] * len(CRITERIA)
    rows = (
        [task, "", source, *(cell for text in candidates for cell in (text, *empty))]
        for task, source, *candidates in _rows(key, spreadsheet_text)
    )
    return _csv(header, rows)


def _rows(key: Key, escape: Callable[[str], str]) -> list[list[str]]:
    return [
        [name, *map(escape, (task.source, *task.candidates.values()))]
        for name, task in key.tasks.items()
    ]


def _csv(header: list[str], rows: Iterable[list[str]]) -> str:
    text = io.StringIO()
    csv.writer(text, lineterminator="\n").writerows([header, *rows])
    return text.getvalue()


def _markup_text(text: str) -> str:
    """Mechanical Turk pastes a cell into HTML as it is, and refuses emoji.

    Character references get past both, and leave no formula for a spreadsheet to run.
    """
    return re.sub(r"^[-]|[^a-zA-Z0-9 .,'?!()-]", lambda found: f"&#{ord(found[0])};", text)
