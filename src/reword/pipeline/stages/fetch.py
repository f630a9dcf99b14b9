"""Get a corpus's files and read them."""

import logging
from pathlib import Path

from reword.corpora.datasets import DatasetSettings, fetch
from reword.files import write_json
from reword.pipeline.stage import Stage

log = logging.getLogger(__name__)


def run(stage: Stage, dataset: str) -> None:
    settings = stage.setting(f"datasets.{dataset}", DatasetSettings)
    raw = fetch(settings, Path(stage.setting("data", str)))
    log.info("%d pairs%s.", len(raw.pairs), ", an excerpt of the official file" * raw.is_excerpt)
    write_json(stage.output / "raw.json", vars(raw))
