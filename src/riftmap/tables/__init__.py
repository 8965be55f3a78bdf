"""Metric tables as people save them."""
