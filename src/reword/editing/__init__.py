"""Paraphrasing by a walk of word edits: UPSA and CGMH."""
