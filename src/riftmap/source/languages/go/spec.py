"""What is known of Go without parsing it."""

LANGUAGES = ()
