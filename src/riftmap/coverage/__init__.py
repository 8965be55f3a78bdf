"""Coverage reports: reading them, and fitting them to a tree and its functions."""
