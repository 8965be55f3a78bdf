"""Linking for languages in which every expression has a declared type: Java and C#."""
