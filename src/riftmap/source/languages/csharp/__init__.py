"""C#, up to version 14."""
