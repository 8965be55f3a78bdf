"""Build files and tools' settings, read as data."""
