"""Cycles, and where to cut them."""
