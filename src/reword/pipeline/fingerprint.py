"""Fingerprints of the source code that each stage command imports.

A stage depends on its fingerprint, not on a list of files that someone must keep right. An edit
then outdates exactly the stages that run the edited code, on any machine and at any path.
"""

import ast
import hashlib
from collections.abc import Iterator
from pathlib import Path

from reword.pipeline.provenance import PACKAGE

FOLDER = Path("work/code")


def fingerprints(package: Path = PACKAGE) -> dict[str, str]:
    """For each command, one line for every module that it imports, directly or not."""
    trees = {
        ".".join(path.relative_to(package.parent).with_suffix("").parts).removesuffix(
            ".__init__"
        ): ast.parse(path.read_bytes(), path)
        for path in package.rglob("*.py")
    }
    imports = {name: trees.keys() & set(_imported(tree)) for name, tree in trees.items()}
    lines = {name: f"{_digest(tree)} {name}\n" for name, tree in trees.items()}
    return {
        name.rpartition(".")[2]: "".join(lines[module] for module in sorted(_reach(name, imports)))
        for name in trees
        if name.startswith("reword.pipeline.stages.")
    }


def outdated(workspace: Path, package: Path = PACKAGE) -> set[Path]:
    """The workspace's fingerprint files that are missing, or that other code made."""
    wanted = {FOLDER / f"{command}.txt": text for command, text in fingerprints(package).items()}
    return {
        path
        for path, text in wanted.items()
        if not (workspace / path).exists() or (workspace / path).read_text() != text
    }


def _imported(tree: ast.Module) -> Iterator[str]:
    for node in ast.walk(tree):
        if isinstance(node, ast.Import):
            yield from (alias.name for alias in node.names)
        elif isinstance(node, ast.ImportFrom):
            yield str(node.module)
            yield from (f"{node.module}.{alias.name}" for alias in node.names)


def _reach(start: str, imports: dict[str, set[str]]) -> set[str]:
    reached, frontier = set[str](), {start}
    while frontier:
        reached |= frontier
        frontier = {name for module in frontier for name in imports[module]} - reached
    return reached


def _digest(tree: ast.Module) -> str:
    """Blind to comments, docstrings and layout, which cannot change a result."""
    for node in ast.walk(tree):
        if isinstance(node, ast.Module | ast.ClassDef | ast.FunctionDef) and ast.get_docstring(
            node
        ):
            del node.body[0]
    return hashlib.sha256(ast.unparse(tree).encode()).hexdigest()[:16]
