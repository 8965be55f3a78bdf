"""The promise dialect: what ckjm would measure on the compiled classes, worked out from source."""
