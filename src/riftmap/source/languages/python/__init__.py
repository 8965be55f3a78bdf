"""Python, up to version 3.13."""
