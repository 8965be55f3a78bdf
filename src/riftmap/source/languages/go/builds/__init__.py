"""What the go command knows of a tree: modules, import paths and build constraints."""
