"""Score a system's outputs, or the rows that come with a corpus: its copy, and published ones."""

from reword.corpora.corpus import HeldOut
from reword.files import read_lines
from reword.pipeline.outputs import WHOLE
from reword.pipeline.scoring import given_entries, system_entry, write_rows
from reword.pipeline.stage import Stage


def run(stage: Stage, dataset: str) -> None:
    test = HeldOut.load(stage.input("heldout"), "test")
    entries = [
        system_entry(folder, read_lines(folder / WHOLE)) for folder in stage.inputs("outputs")
    ]
    write_rows(stage, dataset, test, entries or given_entries(test))
