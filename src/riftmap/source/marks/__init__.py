"""Reads from the text what frameworks and languages run without a reference."""
