"""The parts of a result, worked out once."""
