"""What one file says, before any other is looked at."""
