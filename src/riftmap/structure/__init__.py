"""Modules, moves and cycles."""
