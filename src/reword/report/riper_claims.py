"""Which of the RIPER paper's comparisons hold here, and what its random split adds to a score."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

import numpy as np

from reword.evaluation.bootstrap import interval
from reword.evaluation.rows import Row
from reword.report import labels
from reword.report.cells import PAIRED_TEST, Line, figure, gap, legend
from reword.report.notes import scale_note
from reword.report.published import RIPER_SCORES
from reword.report.table import Number, Table

_SUBWORD_ROWS = ("riper_v8k", "riper_v4k", "riper_v1k")
_RIVALS = ("vae_svg", "r_rl", "nmt", "rbm_sl", "rbm_irl")
_LEVEL = 0.05


def claims_table(rows: Sequence[Row]) -> Table:
    body: list[Line] = []
    for dataset in dict.fromkeys(row.dataset for row in rows if row.corpus.split == "pairs"):
        by_system = {row.system: row for row in rows if row.dataset == dataset}
        body += [
            _verdict(claim, by_system[better], by_system[worse])
            for claim, better, worse in _claims(dataset)
            if {better, worse} <= by_system.keys()
        ]
    verdicts = (
        f"A claim holds if the gap in BLEU-2 is positive at p < {_LEVEL}, and fails if it is "
        "negative at that level. The p-values are not corrected for their number."
    )
    notes = [scale_note(rows), *legend(body), verdicts, PAIRED_TEST]
    return Table("riper_claims", "The RIPER paper's claims, tested", body, notes)


def _claims(dataset: str) -> Iterator[tuple[str, str, str]]:
    """Each claim, with the row that it puts ahead and the row that it puts behind."""
    best = "riper_v8k" if dataset == "paranmt" else "riper_v1k"
    for system in _SUBWORD_ROWS:
        yield "Reinforcement helps on subwords", system, f"{system}_no_rl"
    yield "Reinforcement harms on words", "bse", "bse_rl"
    for system in _SUBWORD_ROWS:
        yield "Subwords beat words", system, "bse"
    yield from (("The best vocabulary", best, other) for other in _SUBWORD_ROWS if other != best)
    yield from (("RIPER beats earlier systems", best, rival) for rival in _RIVALS)
    for system in (best, "riper_long"):
        yield "RIPER beats copying (not in the paper)", system, "copy"


def _verdict(claim: str, better: Row, worse: Row) -> Line:
    difference, p_value = gap(better, worse, "bleu2")
    printed = RIPER_SCORES.get(better.dataset, {})
    if {better.system, worse.system} <= printed.keys():
        difference = replace(difference, quoted=printed[better.system] - printed[worse.system])
    sign = "holds" if difference.value > 0 else "fails"
    return {
        "Corpus": labels.corpus_label(better),
        "Claim": claim,
        "Comparison": " over ".join(labels.system_name(row.system) for row in (better, worse)),
        "Gap": difference,
        "p": p_value,
        "Verdict": sign if p_value.value < _LEVEL else "inconclusive",
    }


def overlap_table(rows: Sequence[Row]) -> Table:
    by_key = {(row.corpus.title, row.system, row.corpus.split): row for row in rows}
    body: list[Line] = []
    for (title, system, split), by_cluster in by_key.items():
        at_random = by_key.get((title, system, "pairs"))
        if split != "clusters" or not at_random:
            continue
        line: Line = {
            "Corpus": labels.corpus_label(at_random),
            "System": labels.system_label(at_random),
            "Random split": figure(at_random, "bleu2"),
            "By cluster": figure(by_cluster, "bleu2"),
            "Drop": _signed_sum([at_random], [by_cluster]),
        }
        copies = [by_key.get((title, "copy", name)) for name in ("pairs", "clusters")]
        if system != "copy" and copies[0] and copies[1]:
            excess = _signed_sum([at_random, copies[1]], [by_cluster, copies[0]])
            share = Number(excess.value / (at_random.metrics["bleu2"] or 1), ".0%")
            line |= {"Due to overlap": excess, "Share of the score": share}
        body.append(line)
    method = (
        "The two splits have different test pairs. Copying learns nothing, so its drop measures "
        "that difference alone, and the rest of a system's drop is put down to the overlap."
    )
    notes = [scale_note(rows), *legend(body), method]
    return Table("riper_overlap", "BLEU-2 with and without overlap", body, notes)


def _signed_sum(added: Sequence[Row], taken: Sequence[Row]) -> Number:
    value = sum(r.metrics["bleu2"] for r in added) - sum(r.metrics["bleu2"] for r in taken)
    more, less = (np.sum([r.resampled["bleu2"] for r in rows], axis=0) for rows in (added, taken))
    return Number(value, "+.3f", interval(more - less))
