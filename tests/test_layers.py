"""Imports point only down the list in docs/pipeline.md."""

import re

from reword.pipeline.provenance import PACKAGE

LAYERS = [
    {"cli", "__main__"},
    {"pipeline"},
    {"report"},
    {"study"},
    {"evaluation"},
    {"systems"},
    {"training", "decoding", "editing"},
    {"reward"},
    {"models"},
    {"corpora", "text"},
    {"device", "errors", "files", "progress", "records", "settings", "tensors", "__init__"},
]
DEPTH = {part: depth for depth, parts in enumerate(LAYERS) for part in parts}


def test_no_import_points_up():
    upward = [
        f"{path.relative_to(PACKAGE)} imports {part}"
        for path in PACKAGE.rglob("*.py")
        for part in re.findall(r"(?:from|import) reword\.(\w+)", path.read_text())
        if DEPTH[part] < DEPTH[path.relative_to(PACKAGE).parts[0].removesuffix(".py")]
    ]
    assert not upward
