"""One module for each command in dvc.yaml, each with a `run(stage, ...)` function."""
