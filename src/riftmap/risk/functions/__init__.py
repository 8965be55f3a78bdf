"""Ranking functions, and saying what is particular to each."""
