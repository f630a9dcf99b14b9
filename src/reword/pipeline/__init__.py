"""Workspaces, their parameters, and the stages that dvc.yaml runs."""
