"""The PUP paper's Figure 3: validation reward through the phases of training."""

from collections.abc import Iterable
from pathlib import Path

from matplotlib.axes import Axes
from matplotlib.figure import Figure

from reword.evaluation.rows import Row
from reword.report import labels

# Okabe and Ito's colours, with line styles that survive printing in grey.
_LINES = {
    "pup": ("#0072B2", "-"),
    "pup_no_transition": ("#E69F00", "--"),
    "pup_no_pretrain": ("#CC79A7", "-."),
}
_PHASES = {"pretrain": "Pre-train", "transition": "Transition", "drl": "DRL"}


def write_figures(rows: Iterable[Row], folder: Path) -> None:
    folder.mkdir(parents=True, exist_ok=True)
    runs = [row for row in labels.in_order(rows) if row.system in _LINES]
    datasets = list(dict.fromkeys(row.dataset for row in runs))
    if not datasets:
        return
    figure = Figure(figsize=(8, 0.5 + 4 * len(datasets)), layout="constrained")
    for index, dataset in enumerate(datasets, 1):
        axes = figure.add_subplot(len(datasets), 1, index)
        _draw_panel(axes, [row for row in runs if row.dataset == dataset])
    note = f"Dots mark the checkpoints that were kept. {labels.scale_note(runs)}"
    figure.supxlabel(note, fontsize=8, color="0.35")
    figure.savefig(folder / "pup_figure_3.png", dpi=150)
    # Without a date, the same scores give the same bytes.
    figure.savefig(folder / "pup_figure_3.pdf", metadata={"CreationDate": None})


def reward_curve(row: Row) -> tuple[list[int], list[float]]:
    """Validation reward by omega. Pre-training counts up to zero."""
    history = row.training.history
    rewards = [epoch["valid_reward"] for epochs in history.values() for epoch in epochs]
    first = 1 - len(history.get("pretrain", []))
    return list(range(first, first + len(rewards))), rewards


def _draw_panel(axes: Axes, runs: list[Row]) -> None:
    for row in runs:
        colour, style = _LINES[row.system]
        omegas, rewards = reward_curve(row)
        on_top = 3 if row.system == "pup" else 2
        label = labels.SYSTEMS[row.system].removeprefix("PUP, ")
        axes.plot(omegas, rewards, style, color=colour, label=label, zorder=on_top)
        axes.plot(omegas[rewards.index(max(rewards))], max(rewards), "o", color=colour, zorder=4)
    axes.margins(x=0, y=0.12)
    _mark_phases(axes, runs[0])
    axes.set_title(labels.corpus_label(runs[0]), pad=20, parse_math=False)
    axes.set(xlabel=r"Epoch $\omega$", ylabel="Validation reward")
    axes.grid(axis="y", color="0.85", linewidth=0.5)
    axes.spines[["top", "right"]].set_visible(False)
    axes.legend(frameon=False)


def _mark_phases(axes: Axes, row: Row) -> None:
    start = reward_curve(row)[0][0] - 0.5
    for phase, epochs in row.training.history.items():
        end = start + len(epochs)
        axes.axvspan(start, end, color="0.93" if phase == "transition" else "white", zorder=0)
        # In a long run the early phases are narrow, so their labels spread from where they meet.
        places = {"pretrain": (end, "right"), "transition": (start, "left")}
        x, side = places.get(phase, ((start + end) / 2, "center"))
        position = axes.get_xaxis_transform()
        axes.text(x, 1.01, f" {_PHASES[phase]} ", ha=side, fontsize=8, transform=position)
        axes.axvline(end, color="0.6", linewidth=0.6)
        start = end
