"""The walkers, from a syntax tree to facts. Each extends the one before, from `types` to `amd`."""
