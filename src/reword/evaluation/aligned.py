"""Source, reference and output files, read line beside line."""

from pathlib import Path

from reword.errors import RewordError
from reword.files import read_lines


def read_aligned(
    source: Path, reference: Path, output: Path
) -> tuple[list[str], list[str], list[str]]:
    """Lines that are blank in all three files are dropped. A blank output alone scores zero."""
    source_lines, reference_lines, output_lines = map(read_lines, (source, reference, output))
    sources = _without_blank_end(source_lines, 0)
    references = _without_blank_end(reference_lines, 0)
    outputs = _without_blank_end(output_lines, len(sources))
    if not sources:
        raise RewordError(f"{source} is empty.")
    for path, lines in ((reference, references), (output, outputs)):
        if len(lines) != len(sources):
            raise RewordError(
                f"The files differ in length: {source} has {len(sources)} lines "
                f"and {path} has {len(lines)}."
            )
    kept = [
        i
        for i, row in enumerate(zip(sources, references, outputs, strict=True))
        if "".join(row).strip()
    ]
    for path, lines in ((source, sources), (reference, references)):
        for i in kept:
            if not lines[i].strip():
                raise RewordError(f"{path}, line {i + 1}: blank, but not in the other files.")
    return [sources[i] for i in kept], [references[i] for i in kept], [outputs[i] for i in kept]


def _without_blank_end(lines: list[str], keep: int) -> list[str]:
    end = len(lines)
    while end > keep and not lines[end - 1].strip():
        end -= 1
    return lines[:end]
