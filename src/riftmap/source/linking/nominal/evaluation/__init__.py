"""Gives each step of a file its type, and records what it refers to.

Each module's class adds the steps of one job to the one before: `findings`, `names`, `calls`, `operators`, `run`.
`record` writes the rest of a file around that.
"""
