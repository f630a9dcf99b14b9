"""Corpus files: fetching, reading and splitting."""
