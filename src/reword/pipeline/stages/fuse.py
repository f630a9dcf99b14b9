"""Paraphrase the test sources with Transformer+Copy and the target corpus's language model."""

from reword.pipeline.decoding import write_whole
from reword.pipeline.stage import Stage
from reword.systems import adapted


def run(stage: Stage, dataset: str, system: str) -> None:
    _, model = stage.outputs
    settings = stage.setting(f"fusion.{system}", adapted.FusionSettings)
    adapted.fuse(model, stage.input("models"), stage.input("language"), settings)
    write_whole(stage, dataset, model)
