"""C and C++, read without a preprocessor."""
