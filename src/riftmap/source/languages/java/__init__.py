"""Java, up to version 25."""
