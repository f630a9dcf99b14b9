"""Read a corpus of labelled pairs, and split it for the supervised systems."""

import logging
from pathlib import Path

from reword.corpora.corpus import HeldOut
from reword.corpora.pair_datasets import PairDatasetSettings, fetch_pairs, split_pairs
from reword.corpora.paired import PairedCorpus
from reword.files import write_json
from reword.pipeline.stage import Stage
from reword.text.overlap import split_tokens

log = logging.getLogger(__name__)


def run(stage: Stage, dataset: str) -> None:
    entry = stage.setting(f"supervised.datasets.{dataset}", PairDatasetSettings)
    labelled = fetch_pairs(entry, Path(stage.setting("data", str)))
    splits = split_pairs(labelled, entry, stage.setting("preprocess.split_seed", int))
    parts = (splits.train, splits.valid, splits.rejected)
    sides = [[split_tokens(pair[side]) for pair in part] for part in parts for side in (0, 1)]
    PairedCorpus(*sides).save(stage.output_in("corpora"))

    test, folder = HeldOut.of(splits.test), stage.output_in("heldout")
    test.save(folder, "test")
    sizes = {"train": len(splits.train), "valid": len(splits.valid), "test": len(splits.test)}
    sizes["vocabulary"] = len({word for side in sides[:2] for words in side for word in words})
    log.info("Sizes: %s.", ", ".join(f"{name} {size}" for name, size in sizes.items()))
    notes = [entry.note, "excerpt" * labelled.is_excerpt, "by cluster" * (entry.split != "pairs")]
    facts = {
        "title": entry.title,
        "note": ", ".join(filter(None, notes)),
        "test_digest": test.digest,
        "split": entry.split,
        "overlap": splits.overlap(),
    }
    write_json(folder / "facts.json", facts | sizes)
