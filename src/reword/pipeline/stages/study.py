"""Export the human study. Nothing under `study/` is ever deleted, and no export is overwritten."""

import logging

from reword.corpora.corpus import HeldOut
from reword.errors import LeftOut
from reword.files import read_json
from reword.pipeline.outputs import read_sample, sample_rows
from reword.pipeline.stage import Stage
from reword.study.export import write_export
from reword.study.tasks import StudySettings, draw_tasks

log = logging.getLogger(__name__)


def run(stage: Stage) -> None:
    settings = stage.setting("study", StudySettings)
    if not settings.systems:
        raise LeftOut("study.systems is empty.")
    test = HeldOut.load(stage.input("heldout"), "test")
    rows = sample_rows(stage, len(test.sources))
    sources, folder = test.take(rows).sources, stage.input("outputs")
    outputs = {
        system: dict(zip(sources, read_sample(folder / system, rows), strict=True))
        for system in settings.systems
    }
    title = read_json(stage.input("heldout") / "facts.json")["title"]
    key = draw_tasks(outputs, title, settings, stage.setting("seed", int))
    current, exports, keys = stage.outputs
    key.write(keys / f"{key.export}.json")
    key.write(current / "key.json")
    write_export(key, exports / key.export)
    returned = exports.parent / "returned"
    returned.mkdir(exist_ok=True)
    log.info("%d tasks are in %s. Sheets go in %s.", len(key.tasks), exports / key.export, returned)
