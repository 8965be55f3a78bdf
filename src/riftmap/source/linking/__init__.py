"""From names to what they mean: two engines, and the one writer of their results."""
