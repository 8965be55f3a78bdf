"""What the names in Go code mean, and which types their values have."""
