"""What the reader and the linker both know: the notation of types and chains, and the names that Go declares."""
