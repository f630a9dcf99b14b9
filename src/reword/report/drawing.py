"""The look that every figure shares."""

from pathlib import Path

from matplotlib.axes import Axes
from matplotlib.figure import Figure

# Okabe and Ito's colours, with line styles that survive printing in grey.
STYLES = (("#0072B2", "-"), ("#E69F00", "--"), ("#CC79A7", "-."))


def finish(axes: Axes) -> None:
    axes.grid(axis="y", color="0.85", linewidth=0.5)
    axes.spines[["top", "right"]].set_visible(False)
    axes.legend(frameon=False)


def save(figure: Figure, note: str, stem: Path) -> None:
    figure.supxlabel(note, fontsize=8, color="0.35")
    figure.savefig(stem.with_suffix(".png"), dpi=150)
    # Without a date, the same scores give the same bytes.
    figure.savefig(stem.with_suffix(".pdf"), metadata={"CreationDate": None})
