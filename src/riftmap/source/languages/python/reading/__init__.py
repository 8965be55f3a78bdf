"""The walkers that turn a Python file into facts."""
