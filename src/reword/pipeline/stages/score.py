"""Score a system's outputs, or the rows that come with a corpus: its copy, and published ones."""

import logging
from collections.abc import Iterator
from typing import NamedTuple

from reword.corpora.corpus import HeldOut
from reword.device import claim_device, compute_dtype
from reword.evaluation.bootstrap import resampled_means
from reword.evaluation.meaning import MeaningScorer, SourceVectors
from reword.evaluation.metrics import score
from reword.evaluation.rows import CorpusFacts, Row, Scorers
from reword.files import read_json, read_lines
from reword.pipeline.provenance import commit
from reword.pipeline.rewards import reward_for
from reword.pipeline.stage import Stage
from reword.reward.similarity import Encoder, EncoderSettings
from reword.tensors import load_tensors, save_tensors
from reword.training.record import TrainingRecord

log = logging.getLogger(__name__)

_WITH_INTERVALS = ("ibleu", "bleu", "rouge1", "rouge2", "judge_similarity", "reward")
_TEST_EXAMPLES = 5


class _Entry(NamedTuple):
    system: str
    outputs: list[str]
    examples: dict[str, str]
    training: TrainingRecord
    tokenized: bool = False


def run(stage: Stage, dataset: str) -> None:
    test = HeldOut.load(stage.input("heldout"), "test")
    with claim_device() as device:
        dtype = compute_dtype(device)
        judge = Encoder(stage.setting("judge", EncoderSettings), device, dtype)
        meaning = MeaningScorer(test.sources, reward_for(stage, device, dtype), judge)
        vectors = _source_vectors(stage, meaning)
        for entry in _entries(stage, test):
            overlap = score(test.sources, test.references, entry.outputs, tokenized=entry.tokenized)
            scores = overlap.with_columns(meaning(vectors, entry.outputs))
            row = Row(
                dataset=dataset,
                system=entry.system,
                scale=stage.setting("scale", str),
                commit=commit(),
                signature=scores.signature,
                metrics=scores.summary(),
                corpus=CorpusFacts(**read_json(stage.input("heldout") / "facts.json")),
                scorers=_scorers(stage),
                training=entry.training,
                examples=entry.examples,
                test_examples=dict(zip(test.sources[:_TEST_EXAMPLES], entry.outputs, strict=False)),
                resampled=resampled_means({k: scores.by_sentence[k] for k in _WITH_INTERVALS}),
            )
            row.save(stage.outputs[0])
            figures = ", ".join(f"{name} {row.metrics[name]:.3f}" for name in _WITH_INTERVALS)
            log.info("%s: %s.", entry.system, figures)


def _source_vectors(stage: Stage, meaning: MeaningScorer) -> SourceVectors:
    """`score_given` embeds the test sources, and the other scoring stages read them."""
    if stage.inputs("vectors"):
        return load_tensors(SourceVectors, stage.input("vectors"))
    vectors = meaning.embed_sources()
    save_tensors(vectors, stage.outputs[1])
    return vectors


def _entries(stage: Stage, test: HeldOut) -> Iterator[_Entry]:
    if stage.inputs("outputs"):
        folder = stage.input("outputs")
        outputs, examples = read_lines(folder / "test.txt"), read_json(folder / "examples.json")
        yield _Entry(folder.name, outputs, examples, TrainingRecord.load(folder))
        return
    yield _Entry("copy", test.sources, {}, TrainingRecord())
    for system, outputs in test.published_outputs.items():
        yield _Entry(system, outputs, {}, TrainingRecord(), tokenized=True)


def _scorers(stage: Stage) -> Scorers:
    return Scorers(
        similarity=stage.setting("similarity", EncoderSettings).model,
        judge=stage.setting("judge", EncoderSettings).model,
        fluency=stage.setting("fluency.model", str),
        fluency_data=stage.setting("fluency_data", str),
        fluency_matthews=TrainingRecord.load(stage.input("fluency")).last("fluency")["matthews"],
    )
