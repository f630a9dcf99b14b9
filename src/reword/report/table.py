"""A table, and its CSV, Markdown and LaTeX forms."""

import csv
import io
import re
from dataclasses import dataclass
from pathlib import Path

from reword.files import spreadsheet_text, write_text


@dataclass(frozen=True)
class Number:
    value: float
    spec: str = ".2f"
    interval: tuple[float, float] | None = None
    quoted: float | None = None

    def __str__(self) -> str:
        text = format(self.value, self.spec)
        if self.interval:
            text += f" ±{(self.interval[1] - self.interval[0]) / 2:{self.spec.lstrip('+')}}"
        return text if self.quoted is None else f"{text} [{self.quoted:{self.spec}}]"

    def fields(self) -> dict[str, float | None]:
        low, high = self.interval or (None, None)
        return {"": self.value, " low": low, " high": high, " quoted from paper": self.quoted}


Cell = str | Number


@dataclass(frozen=True)
class Table:
    name: str
    title: str
    rows: list[dict[str, Cell]]
    notes: list[str]

    @property
    def columns(self) -> list[str]:
        return list(dict.fromkeys(column for row in self.rows for column in row)) or ["No rows"]

    def is_numeric(self, column: str) -> bool:
        return any(isinstance(row.get(column), Number) for row in self.rows)

    def text_rows(self) -> list[list[str]]:
        """The header, then the rows."""
        columns = self.columns
        return [columns] + [[str(row.get(column, "")) for column in columns] for row in self.rows]


def write_table(table: Table, folder: Path) -> None:
    for suffix, render in (("csv", to_csv), ("md", to_markdown), ("tex", to_latex)):
        write_text(folder / f"{table.name}.{suffix}", render(table))


def to_csv(table: Table) -> str:
    """Intervals and quoted figures get columns of their own, and the first row has the notes."""
    records = [
        {
            column + suffix: value
            for column in table.columns
            for suffix, value in _csv_fields(row.get(column, "")).items()
        }
        for row in table.rows
    ]
    columns = [
        column + suffix
        for column in table.columns
        for suffix in Number(0).fields()
        if not suffix or any(record.get(column + suffix) for record in records)
    ]
    records = records or [{}]
    records[0]["Notes"] = spreadsheet_text(" ".join(table.notes))
    text = io.StringIO()
    writer = csv.DictWriter(text, [*columns, "Notes"], extrasaction="ignore", lineterminator="\n")
    writer.writeheader()
    writer.writerows(records)
    return text.getvalue()


def to_markdown(table: Table) -> str:
    header, *rows = ([_markdown_text(cell) for cell in row] for row in table.text_rows())
    rule = ["--:" if table.is_numeric(column) else "---" for column in table.columns]
    lines = [f"# {table.title}", "", *(f"| {' | '.join(row)} |" for row in (header, rule, *rows))]
    return "\n".join([*lines, "", *(f"- {_markdown_text(note)}" for note in table.notes), ""])


def to_latex(table: Table) -> str:
    """A float for \\input, which needs the booktabs and adjustbox packages."""
    header, *rows = (" & ".join(map(_latex_text, row)) + r" \\" for row in table.text_rows())
    alignment = "".join("r" if table.is_numeric(column) else "l" for column in table.columns)
    lines = [
        r"\begin{table*}",
        rf"\caption{{{_latex_text(table.title)}}}",
        r"\begin{adjustbox}{max width=\linewidth, center}",
        rf"\begin{{tabular}}{{{alignment}}}",
        *(r"\toprule", header, r"\midrule", *rows, r"\bottomrule"),
        r"\end{tabular}",
        r"\end{adjustbox}",
        rf"\par\smallskip{{\footnotesize\raggedright {_latex_text(' '.join(table.notes))}\par}}",
        r"\end{table*}",
    ]
    return "\n".join(lines) + "\n"


def _csv_fields(cell: Cell) -> dict[str, str]:
    if isinstance(cell, str):
        return {"": spreadsheet_text(cell)}
    return {k: "" if v is None else str(round(v, 4)) for k, v in cell.fields().items()}


def _markdown_text(text: str) -> str:
    return re.sub(r"[\\`*_|<>&~$]|(?<=\])\(", r"\\\g<0>", " ".join(text.split()))


_LATEX = str.maketrans(
    {character: f"\\{character}" for character in "&%$#_{}"}
    | {"\\": r"\textbackslash{}", "~": r"\textasciitilde{}", "^": r"\textasciicircum{}"}
    | {"<": r"\textless{}", ">": r"\textgreater{}", "|": r"\textbar{}", "±": r"$\pm$"}
    # Straight after a row's end, these two would be read as its arguments.
    | {"[": "{[}", "*": "{*}"}
)


def _latex_text(text: str) -> str:
    return " ".join(text.split()).translate(_LATEX)
