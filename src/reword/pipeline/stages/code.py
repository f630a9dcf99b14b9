"""Write the fingerprint of each stage's source code."""

from reword.files import write_text
from reword.pipeline.fingerprint import fingerprints
from reword.pipeline.stage import Stage


def run(stage: Stage) -> None:
    for command, text in fingerprints().items():
        write_text(stage.output / f"{command}.txt", text)
