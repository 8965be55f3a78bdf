"""Project files as MSBuild evaluates them. No target is run."""
