"""The values that reading, settings and linking pass to each other."""
