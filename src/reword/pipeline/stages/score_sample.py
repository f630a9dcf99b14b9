"""Score the searches, and every other system on the same sample of the test pairs."""

from reword.corpora.corpus import HeldOut
from reword.errors import LeftOut
from reword.pipeline.outputs import read_sample, sample_rows, systems_of
from reword.pipeline.scoring import given_entries, system_entry, write_rows
from reword.pipeline.stage import LEFT_OUT, Stage


def run(stage: Stage, dataset: str) -> None:
    systems = list(stage.setting("search.systems", dict))
    if not systems:
        raise LeftOut("search.systems is empty.")
    test = HeldOut.load(stage.input("heldout"), "test")
    rows = sample_rows(stage, len(test.sources))
    sample, entries = test.take(rows), []
    # On the whole test set, the other systems have their rows already.
    if len(rows) < len(test.sources):
        entries, systems = given_entries(sample), systems_of(stage, dataset)
    folders = (stage.input("outputs") / system for system in systems)
    present = (folder for folder in folders if not (folder / LEFT_OUT).exists())
    entries += [system_entry(folder, read_sample(folder, rows)) for folder in present]
    write_rows(stage, dataset, sample, entries)
