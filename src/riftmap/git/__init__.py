"""A repository's history and revisions, read without running anything that it names."""
