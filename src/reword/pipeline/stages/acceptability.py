"""Gather the labelled sentences that the fluency scorer learns from."""

from pathlib import Path

from reword.corpora.corpus import Corpus
from reword.corpora.corruption import with_corruptions
from reword.corpora.downloads import COLA, obtain
from reword.corpora.readers import read_cola
from reword.files import write_json
from reword.pipeline.stage import LEFT_OUT, Stage


def run(stage: Stage) -> None:
    if stage.setting("fluency_data", str) == "cola":
        train, development = read_cola(obtain(COLA, Path(stage.setting("data", str))))
    else:
        names = sorted(stage.setting("datasets", dict))
        folders = (stage.input("corpora") / name for name in names)
        corpora = [Corpus.load(folder) for folder in folders if not (folder / LEFT_OUT).exists()]
        seed = stage.setting("preprocess.split_seed", int)
        train = with_corruptions([s for corpus in corpora for s in corpus.train], seed)
        development = with_corruptions([s for corpus in corpora for s in corpus.valid], seed)
    write_json(stage.output / "examples.json", [train, development])
