"""What the reader, the settings and the linker of Rust say to each other."""
