"""Association rules and the nearest public data sets."""
