"""One lazy Analysis, and a module for each workflow."""
