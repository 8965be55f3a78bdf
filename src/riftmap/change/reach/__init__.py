"""Which tests can reach which functions, from references alone."""
