"""What bundlers and frameworks add to a project. Each has a file, and its settings are read as data."""
