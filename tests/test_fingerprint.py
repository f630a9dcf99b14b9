import shutil

import pytest

from reword.pipeline.fingerprint import fingerprints
from reword.pipeline.provenance import PACKAGE


@pytest.fixture
def outdated_by(tmp_path):
    package = shutil.copytree(PACKAGE, tmp_path / "reword")

    def edit(module, change):
        (package / module).write_text(change((package / module).read_text()))
        before, after = fingerprints(), fingerprints(package)
        return {command for command in before if before[command] != after[command]}

    return edit


@pytest.mark.parametrize(
    ("module", "commands"),
    [
        ("report/table.py", {"tables", "ratings"}),
        ("evaluation/metrics.py", {"score", "score_sample", "score_pairs"}),
        (
            "training/progressive.py",
            {"pup", "distil", "adapt", "decode", "search", "fuse", "check"}
            | {"supervise", "score_pairs"},
        ),
        ("cli.py", set()),
    ],
)
def test_an_edit_outdates_the_commands_that_import_it(outdated_by, module, commands):
    assert outdated_by(module, lambda code: code + "EDITED = 1\n") == commands


def test_comments_and_docstrings_outdate_nothing(outdated_by):
    assert not outdated_by("training/loop.py", lambda code: code.replace("The ", "A ", 1) + "# x\n")
