"""Findings that fail a build, and the baseline of accepted ones."""
