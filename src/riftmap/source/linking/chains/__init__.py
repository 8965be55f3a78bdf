"""Linking by following names from one definition to the next: Python, TypeScript, C and C++."""
