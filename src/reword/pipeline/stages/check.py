"""The gate before all training: the data has been read, and every parameter is valid."""

from reword.files import write_text
from reword.pipeline.params import load_params
from reword.pipeline.stage import PARAMS, Stage


def run(stage: Stage) -> None:
    load_params(PARAMS)
    # Always the same bytes, so that passing the gate again outdates nothing.
    write_text(stage.output / "passed.txt", "params.yaml is valid.\n")
