"""Which files of a tree are read, and why the others are left out."""
