"""The protocol's word-overlap metrics, for `reword score` and the scoring stage alike."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cache
from importlib.metadata import version
from typing import Self

import numpy as np
from numpy.typing import NDArray
from rouge_score.rouge_scorer import RougeScorer
from rouge_score.tokenizers import DefaultTokenizer
from sacrebleu.metrics.bleu import BLEU

from reword.evaluation.bootstrap import resampled_sums
from reword.text.overlap import bleu_tokens, sentence_bleu, split_tokens

_IBLEU_ALPHA = 0.9

Column = NDArray[np.float64]


@dataclass(frozen=True)
class Scores:
    by_sentence: dict[str, Column]
    bleu2_counts: Column
    signature: str

    def with_columns(self, columns: dict[str, Column]) -> Self:
        return replace(self, by_sentence=self.by_sentence | columns)

    def summary(self) -> dict[str, float]:
        means = {name: float(column.mean()) for name, column in self.by_sentence.items()}
        return {"n": len(self.by_sentence["bleu"]), **means, "bleu2": self.bleu2}

    @property
    def bleu2(self) -> float:
        return _corpus_bleu2(self.bleu2_counts.sum(0))

    def resampled_bleu2(self, sources: Sequence[str] = ()) -> list[float]:
        """BLEU-2 is no mean over sentences, so each resample's comes from its summed counts."""
        resamples = resampled_sums(self.bleu2_counts.T, sources)
        return [round(_corpus_bleu2(sums), 5) for sums in resamples]


def score(
    sources: Sequence[str],
    references: Sequence[str],
    outputs: Sequence[str],
    *,
    tokenized: bool = False,
) -> Scores:
    source_tokens, reference_tokens, output_tokens = (
        [bleu_tokens(sentence, tokenized=tokenized) for sentence in column]
        for column in (sources, references, outputs)
    )
    with_reference = list(zip(output_tokens, reference_tokens, strict=True))
    with_source = list(zip(output_tokens, source_tokens, strict=True))
    bleu = 100 * np.array([sentence_bleu(*pair) for pair in with_reference])
    self_bleu = 100 * np.array([sentence_bleu(*pair) for pair in with_source])
    by_sentence = {
        "ibleu": _IBLEU_ALPHA * bleu - (1 - _IBLEU_ALPHA) * self_bleu,
        "bleu": bleu,
        "self_bleu": self_bleu,
        **_rouge(references, outputs),
        "copy_rate": np.array([output == source for output, source in with_source], dtype=float),
    }
    signature = (
        f"tok:{'space' if tokenized else 'words'}|case:lower|bleu:sentence-4-method1"
        f"|alpha:{_IBLEU_ALPHA}|rouge:f1-stem-{version('rouge-score')}"
        f"|bleu2:corpus-sacrebleu-{version('sacrebleu')}"
    )
    return Scores(by_sentence, _bleu2_counts(references, outputs, tokenized), signature)


class _StemOnce:
    """rouge-score's tokeniser, run once for each distinct word: stemming is most of its time."""

    def __init__(self) -> None:
        self._stems = cache(DefaultTokenizer(use_stemmer=True).tokenize)

    def tokenize(self, text: str) -> list[str]:
        return [stem for word in text.split() for stem in self._stems(word)]


def _rouge(references: Sequence[str], outputs: Sequence[str]) -> dict[str, Column]:
    names = ["rouge1", "rouge2"]
    scorer = RougeScorer(names, tokenizer=_StemOnce())
    results = [scorer.score(*pair) for pair in zip(references, outputs, strict=True)]
    return {name: 100 * np.array([result[name].fmeasure for result in results]) for name in names}


def _bleu2_counts(references: Sequence[str], outputs: Sequence[str], tokenized: bool) -> Column:
    """For each sentence: its matches and n-grams of both orders, then the two lengths."""
    spaced_outputs, spaced_references = (
        [" ".join(split_tokens(sentence, tokenized=tokenized)) for sentence in column]
        for column in (outputs, references)
    )
    metric = BLEU(max_ngram_order=2, tokenize="none", effective_order=True)
    each = map(metric.sentence_score, spaced_outputs, ([text] for text in spaced_references))
    return np.array([(*s.counts, *s.totals, s.sys_len, s.ref_len) for s in each], dtype=float)


def _corpus_bleu2(counts: Column) -> float:
    whole = counts.astype(int).tolist()
    bleu = BLEU.compute_bleu(whole[:2], whole[2:4], whole[4], whole[5], "exp", max_ngram_order=2)
    return float(bleu.score) / 100
