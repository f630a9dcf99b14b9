"""Networks only: no files, no settings, no training."""
