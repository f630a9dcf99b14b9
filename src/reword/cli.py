"""The `reword` command. Each subcommand imports what it needs, so that `--help` is quick."""

import json
import sys
from enum import StrEnum
from pathlib import Path
from typing import Annotated

import typer

from reword.errors import RewordError

app = typer.Typer(
    help="Paraphrase generation that needs no labelled pairs.",
    no_args_is_help=True,
    add_completion=False,
    rich_markup_mode=None,
    pretty_exceptions_enable=False,
)


class Scale(StrEnum):
    demo = "demo"
    laptop = "laptop"
    paper = "paper"


@app.command()
def init(
    folder: Annotated[Path, typer.Argument(metavar="DIR", help="Where the workspace goes.")],
    scale: Annotated[Scale, typer.Option(help="The corpora and the training budget.")],
    data: Annotated[
        Path | None, typer.Option(metavar="FOLDER", help="Corpus files to use, not download.")
    ] = None,
) -> None:
    """Make a workspace, or refresh one and keep its params.yaml."""
    from reword.pipeline import workspace

    is_new = workspace.init(folder, scale.value, data)
    typer.echo(
        f"{'Made' if is_new else 'Refreshed'} the {scale.value} workspace {folder}. "
        "In it, run `snakemake --cores all` or `dvc repro`.",
        err=True,
    )


@app.command()
def score(
    source: Annotated[Path, typer.Option(metavar="FILE", help="The sentences to paraphrase.")],
    reference: Annotated[Path, typer.Option(metavar="FILE", help="Their reference paraphrases.")],
    output: Annotated[Path, typer.Option(metavar="FILE", help="A system's paraphrases.")],
    tokenized: Annotated[
        bool, typer.Option("--tokenized", help="The text is in tokens: split at white space.")
    ] = False,
    as_json: Annotated[bool, typer.Option("--json", help="Print one JSON object.")] = False,
) -> None:
    """Score paraphrases as the pipeline does. Each file has one sentence a line."""
    from reword.evaluation.aligned import read_aligned

    columns = read_aligned(source, reference, output)

    from reword.evaluation import metrics

    scores = metrics.score(*columns, tokenized=tokenized)
    if as_json:
        typer.echo(json.dumps({**scores.summary(), "signature": scores.signature}))
        return
    for name, value in scores.summary().items():
        digits = {"n": 0, "bleu2": 4, "copy_rate": 4}.get(name, 2)
        typer.echo(f"{name:<10} {value:.{digits}f}")
    typer.echo(f"signature  {scores.signature}")


@app.command()
def merge(
    workspace: Annotated[Path, typer.Argument(metavar="DIR", help="The workspace to read.")],
    into: Annotated[Path, typer.Option(metavar="FOLDER")] = Path("results/reference"),
) -> None:
    """Add a workspace's finished rows to the reference results, and rebuild their tables."""
    from reword.pipeline import reference

    rows, ratings = reference.finished(workspace)
    reference.merge(rows, into, ratings)
    typer.echo(f"Merged {len(rows)} rows into {into}.", err=True)


def main() -> None:
    try:
        app()
    except (RewordError, OSError) as error:
        sys.exit(f"reword: {error}")
