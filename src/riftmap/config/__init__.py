"""Settings from riftmap.toml or pyproject.toml."""
