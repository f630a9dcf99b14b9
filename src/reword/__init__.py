"""Paraphrase generation that needs no labelled pairs."""
