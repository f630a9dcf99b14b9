"""The protocol's metrics, and intervals for them."""
