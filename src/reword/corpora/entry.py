"""What every corpus's entry in params.yaml has."""

from dataclasses import field

from reword.settings import Settings


class CorpusEntry(Settings):
    title: str
    format: str
    file: str | None = None
    note: str = ""
    examples: list[str] = field(default_factory=list)

    def __post_init__(self) -> None:
        if (self.format == "pairs") != (self.file is not None):
            raise ValueError("`file` is needed with `format: pairs`, and only there")
