"""The ways to cluster units into modules."""
