"""Recovering modules, and describing them."""
