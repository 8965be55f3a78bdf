"""From a Go file's syntax tree to its facts."""
