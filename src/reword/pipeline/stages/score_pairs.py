"""Paraphrase the test sources with a supervised model, and score the outputs."""

from reword.corpora.corpus import HeldOut
from reword.files import read_lines
from reword.pipeline.decoding import write_outputs
from reword.pipeline.outputs import WHOLE
from reword.pipeline.scoring import system_entry, write_rows
from reword.pipeline.stage import Stage
from reword.systems.folder import ModelCard
from reword.systems.registry import DecodeSettings


def run(stage: Stage, dataset: str) -> None:
    test, model = HeldOut.load(stage.input("heldout"), "test"), stage.input("models")
    settings = stage.setting("supervised.decode", dict[str, DecodeSettings])
    beam = settings[ModelCard.load(model).family]
    write_outputs(stage, f"supervised.datasets.{dataset}", model, test.sources, beam, WHOLE)
    folder = stage.output_in("outputs")
    write_rows(stage, dataset, test, [system_entry(folder, read_lines(folder / WHOLE))])
