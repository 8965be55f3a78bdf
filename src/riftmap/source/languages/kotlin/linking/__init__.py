"""From the facts of Kotlin and Java files to links.

Each module's evaluation adds to the one before: `receivers`, `names`, `calls`, `run`. `from_java` is for Java's files.
"""
