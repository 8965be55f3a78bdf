"""What is known of Rust without parsing it."""

LANGUAGES = ()
