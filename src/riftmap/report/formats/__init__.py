"""A result or a verdict as text for people and programs."""
