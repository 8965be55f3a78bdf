"""Code that belongs in another package."""
