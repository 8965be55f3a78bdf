"""From a Rust file to its facts. Each walker adds one job to the one before: `patterns`, `code`, `macros`, `items`."""
