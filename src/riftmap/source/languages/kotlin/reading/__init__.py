"""From a Kotlin file's text to facts.

Each module's walker adds to the one before: `scopes`, `calls`, `operators`, `control`, `members` and `classes`.
"""
