"""Import the returned sheets of the human study, and write Table 4."""

import logging
from pathlib import Path

from reword.errors import RewordError
from reword.pipeline.stage import Stage
from reword.report.study_table import study_table
from reword.report.table import write_table
from reword.study.key import Key
from reword.study.sheets import read_responses
from reword.study.summary import RatingsSettings, summarize

log = logging.getLogger(__name__)

_STUDY = Path("study")


def run(stage: Stage) -> None:
    summary, folder, table_file = None, *stage.outputs[:2]
    folder.mkdir(parents=True, exist_ok=True)
    path = stage.input("study") / "key.json"
    key = current = Key.load(path) if path.exists() else None
    if export := stage.setting("ratings", RatingsSettings).export:
        path = _STUDY / "keys" / f"{export}.json"
        if not path.exists():
            raise RewordError(f"ratings.export is {export}, but there is no {path}.")
        key = Key.load(path)
    if key and (responses := read_responses(_STUDY / "returned", key)):
        summary = summarize(responses, key, is_current=key == current)
        summary.save(folder)
        log.info("%d sets of ratings, %d discarded.", summary.returned, summary.discarded)
    write_table(study_table(summary), table_file.parent)
