"""Similarity, fluency, diversity, and how they combine."""
