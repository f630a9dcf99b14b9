"""Paraphrase the sample of the test sources with UPSA or CGMH."""

from reword.corpora.corpus import HeldOut
from reword.pipeline.decoding import write_outputs
from reword.pipeline.outputs import SAMPLE, sample_rows
from reword.pipeline.stage import Stage
from reword.systems import editing
from reword.systems.registry import DecodeSettings


def run(stage: Stage, dataset: str, system: str) -> None:
    _, model = stage.outputs
    settings = stage.setting(f"search.systems.{system}", editing.EditSettings)
    editing.fit(model, stage.input("language"), settings)
    test = HeldOut.load(stage.input("heldout"), "test")
    sample = test.take(sample_rows(stage, len(test.sources)))
    greedy = DecodeSettings(beam_size=1)
    write_outputs(stage, f"datasets.{dataset}", model, sample.sources, greedy, SAMPLE)
