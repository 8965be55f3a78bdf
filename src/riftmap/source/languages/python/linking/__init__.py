"""What each Python file is called, and where its imports lead."""
