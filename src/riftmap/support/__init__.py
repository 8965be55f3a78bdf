"""Errors, cache, files, workers and progress."""
