"""What Rust's names mean. Each world adds one job to the one before: `crates`, `names`, `types`, `methods`."""
