"""Results as pages, documents, diagrams and graph files."""
