"""The steps from a tree to a model, and the cache around them."""
