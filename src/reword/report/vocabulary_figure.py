"""RIPER's score against the size of its vocabulary."""

from collections.abc import Sequence
from pathlib import Path

from matplotlib.axes import Axes
from matplotlib.figure import Figure

from reword.evaluation.bootstrap import interval
from reword.evaluation.rows import Row
from reword.report import labels
from reword.report.drawing import STYLES, finish, save
from reword.report.notes import scale_note

_LINES = {
    "With reinforcement": ("riper_v1k", "riper_v4k", "riper_v8k", "bse_rl"),
    "Without": ("riper_v1k_no_rl", "riper_v4k_no_rl", "riper_v8k_no_rl", "bse"),
}


def write_vocabulary_figure(rows: Sequence[Row], folder: Path) -> None:
    drawn = [r for r in rows if r.corpus.split == "pairs" and r.system in sum(_LINES.values(), ())]
    datasets = list(dict.fromkeys(row.dataset for row in drawn))
    if not datasets:
        return
    figure = Figure(figsize=(2 + 4.5 * len(datasets), 4), layout="constrained")
    for index, dataset in enumerate(datasets, 1):
        axes = figure.add_subplot(1, len(datasets), index)
        _draw_panel(axes, [row for row in rows if row.dataset == dataset])
    note = f"Bars are 95% intervals. The largest vocabulary is of whole words.\n{scale_note(rows)}"
    save(figure, note, folder / "riper_vocabulary")


def _draw_panel(axes: Axes, rows: Sequence[Row]) -> None:
    ticks = set()
    for (label, systems), (colour, style) in zip(_LINES.items(), STYLES, strict=False):
        line = sorted((r for r in rows if r.system in systems), key=lambda r: r.training.vocabulary)
        sizes = [row.training.vocabulary for row in line]
        scores = [row.metrics["bleu2"] for row in line]
        axes.plot(sizes, scores, style, marker="o", color=colour, label=label)
        for size, row in zip(sizes, line, strict=True):
            axes.vlines(size, *interval(row.resampled["bleu2"]), color=colour)
        ticks.update(sizes)
    for row in rows:
        if row.system == "copy":
            axes.axhline(row.metrics["bleu2"], color="0.4", linestyle=":", label="Copy")
    axes.set(xscale="log", xlabel="Tokens in the vocabulary", ylabel="BLEU-2")
    axes.set_xticks(sorted(ticks), [f"{size:,}" for size in sorted(ticks)])
    axes.minorticks_off()
    axes.set_title(labels.corpus_label(rows[0]), parse_math=False)
    finish(axes)
