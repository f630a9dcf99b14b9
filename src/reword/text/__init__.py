"""Tokenisers, vocabularies and word overlap."""
