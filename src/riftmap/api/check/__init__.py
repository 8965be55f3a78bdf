"""The gate, from a folder to a verdict."""
