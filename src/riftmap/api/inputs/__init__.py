"""What a workflow is given, and the guard that keeps its output from replacing that."""
