"""One reader for each format. Each takes a report's path and text, and gives its `Measurement`s."""
