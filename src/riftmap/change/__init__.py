"""What a change touches: the tests that can reach the code."""
