"""Graph and assignment files."""
