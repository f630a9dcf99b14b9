"""The families of table rows: `fit` writes a model folder and `generate` reads it."""
