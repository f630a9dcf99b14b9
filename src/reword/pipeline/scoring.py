"""Turning outputs into score files, under a stage's parameters."""

import logging
from collections.abc import Iterable
from pathlib import Path
from typing import NamedTuple

from reword.corpora.corpus import HeldOut
from reword.device import claim_device, compute_dtype
from reword.evaluation.bootstrap import resampled_means
from reword.evaluation.meaning import MeaningScorer, SourceVectors
from reword.evaluation.metrics import score
from reword.evaluation.rows import CorpusFacts, Row, Scorers
from reword.files import read_json
from reword.pipeline.provenance import commit
from reword.pipeline.rewards import reward_for
from reword.pipeline.stage import Stage
from reword.reward.similarity import Encoder, EncoderSettings
from reword.tensors import load_tensors, save_tensors
from reword.training.record import TrainingRecord

log = logging.getLogger(__name__)

_WITH_INTERVALS = ("ibleu", "bleu", "rouge1", "rouge2", "judge_similarity", "reward")
_TEST_EXAMPLES = 5


class Entry(NamedTuple):
    system: str
    outputs: list[str]
    examples: dict[str, str]
    training: TrainingRecord
    tokenized: bool = False


def given_entries(test: HeldOut) -> list[Entry]:
    published = test.published_outputs.items()
    return [
        Entry("copy", test.sources, {}, TrainingRecord()),
        *(Entry(name, lines, {}, TrainingRecord(), tokenized=True) for name, lines in published),
    ]


def system_entry(folder: Path, outputs: list[str]) -> Entry:
    examples = read_json(folder / "examples.json")
    return Entry(folder.name, outputs, examples, TrainingRecord.load(folder))


def write_rows(stage: Stage, dataset: str, test: HeldOut, entries: Iterable[Entry]) -> None:
    """If `test` is only part of the dataset's test set, the rows are a dataset of their own."""
    facts = CorpusFacts(**read_json(stage.input("heldout") / "facts.json"))
    is_sample = len(test.sources) < facts.test
    facts = facts.model_copy(update={"test": len(test.sources), "test_digest": test.digest})
    with claim_device() as device:
        dtype = compute_dtype(device)
        judge = Encoder(stage.setting("judge", EncoderSettings), device, dtype)
        reward = reward_for(stage, device, dtype) if stage.inputs("fluency") else None
        meaning = MeaningScorer(test.sources, reward, judge)
        judge_alone = MeaningScorer(test.sources, None, judge)
        vectors = _source_vectors(stage, meaning)
        for entry in entries:
            overlap = score(test.sources, test.references, entry.outputs, tokenized=entry.tokenized)
            scorer = judge_alone if entry.training.is_adapted else meaning
            scores = overlap.with_columns(scorer(vectors, entry.outputs))
            shown = [name for name in _WITH_INTERVALS if name in scores.by_sentence]
            columns = {name: scores.by_sentence[name] for name in shown}
            resampled = resampled_means(columns, test.sources)
            if facts.split:
                shown.append("bleu2")
                resampled["bleu2"] = scores.resampled_bleu2(test.sources)
            row = Row(
                dataset=f"{dataset}_sample" if is_sample else dataset,
                sample_of=dataset if is_sample else None,
                system=entry.system,
                scale=stage.setting("scale", str),
                commit=commit(),
                signature=scores.signature,
                metrics=scores.summary(),
                corpus=facts,
                scorers=_scorers(stage),
                training=entry.training,
                examples=entry.examples,
                test_examples=dict(zip(test.sources[:_TEST_EXAMPLES], entry.outputs, strict=False)),
                test_references=dict(test.pairs[:_TEST_EXAMPLES]),
                resampled=resampled,
            )
            row.save(stage.output_in("scores"))
            figures = ", ".join(f"{name} {row.metrics[name]:.3f}" for name in shown)
            log.info("%s: %s.", entry.system, figures)


def _source_vectors(stage: Stage, meaning: MeaningScorer) -> SourceVectors:
    """`score_given` embeds the test sources, and the other scoring stages read them."""
    if stage.inputs("vectors"):
        return load_tensors(SourceVectors, stage.input("vectors"))
    vectors = meaning.embed_sources()
    for path in stage.outputs[1:]:
        save_tensors(vectors, path)
    return vectors


def _scorers(stage: Stage) -> Scorers:
    records = [TrainingRecord.load(folder) for folder in stage.inputs("fluency")]
    return Scorers(
        similarity=stage.setting("similarity", EncoderSettings).model,
        judge=stage.setting("judge", EncoderSettings).model,
        fluency=stage.setting("fluency.model", str),
        fluency_data=stage.setting("fluency_data", str),
        fluency_matthews=records[0].last("fluency")["matthews"] if records else None,
    )
