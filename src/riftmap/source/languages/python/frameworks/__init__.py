"""What Python's frameworks make of strings. Each file knows one of them."""
