"""Paraphrase the test sources, and the example sentences, with a trained model."""

from reword.pipeline.decoding import write_whole
from reword.pipeline.stage import Stage


def run(stage: Stage, dataset: str) -> None:
    write_whole(stage, dataset, stage.input("models"))
