"""The offline page, with its scripts and styles."""
