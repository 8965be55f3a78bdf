"""Diagrams, plots and graph files."""
