"""The PUP paper's Figure 3: validation reward through the phases of training."""

from collections.abc import Iterable
from pathlib import Path

from matplotlib.axes import Axes
from matplotlib.figure import Figure

from reword.evaluation.rows import Row
from reword.report import labels
from reword.report.drawing import STYLES, finish, save
from reword.report.notes import scale_note
from reword.training.record import TrainingRecord

_PHASES = {"pretrain": "Pre-train", "transition": "Transition", "drl": "DRL"}


def write_reward_figure(rows: Iterable[Row], folder: Path) -> None:
    runs = [row for row in rows if row.system == "pup" and not row.sample_of]
    if not runs:
        return
    figure = Figure(figsize=(8, 0.5 + 4 * len(runs)), layout="constrained")
    for index, row in enumerate(runs, 1):
        _draw_panel(figure.add_subplot(len(runs), 1, index), row)
    note = f"Dots mark the checkpoints that were kept. {scale_note(runs)}"
    save(figure, note, folder / "pup_figure_3")


def reward_curve(record: TrainingRecord) -> tuple[list[int], list[float]]:
    """Validation reward by omega. Pre-training counts up to zero."""
    history = record.history
    rewards = [epoch["valid_reward"] for epochs in history.values() for epoch in epochs]
    first = 1 - len(history.get("pretrain", []))
    return list(range(first, first + len(rewards))), rewards


def _draw_panel(axes: Axes, row: Row) -> None:
    records = {"pup": row.training, **row.ablations}
    lines = {"pup": "PUP", **labels.ABLATIONS}
    for (name, label), (colour, style) in zip(lines.items(), STYLES, strict=True):
        if name not in records:
            continue
        omegas, rewards = reward_curve(records[name])
        on_top = 3 if name == "pup" else 2
        axes.plot(omegas, rewards, style, color=colour, label=label, zorder=on_top)
        axes.plot(omegas[rewards.index(max(rewards))], max(rewards), "o", color=colour, zorder=4)
    axes.margins(x=0, y=0.12)
    _mark_phases(axes, row.training)
    axes.set_title(labels.corpus_label(row), pad=20, parse_math=False)
    axes.set(xlabel=r"Epoch $\omega$", ylabel="Validation reward")
    finish(axes)


def _mark_phases(axes: Axes, record: TrainingRecord) -> None:
    start = reward_curve(record)[0][0] - 0.5
    for phase, epochs in record.history.items():
        end = start + len(epochs)
        axes.axvspan(start, end, color="0.93" if phase == "transition" else "white", zorder=0)
        # In a long run the early phases are narrow, so their labels spread from where they meet.
        places = {"pretrain": (end, "right"), "transition": (start, "left")}
        x, side = places.get(phase, ((start + end) / 2, "center"))
        position = axes.get_xaxis_transform()
        axes.text(x, 1.01, f" {_PHASES[phase]} ", ha=side, fontsize=8, transform=position)
        axes.axvline(end, color="0.6", linewidth=0.6)
        start = end
