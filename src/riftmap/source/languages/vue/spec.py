"""What is known of Vue without parsing it."""

LANGUAGES = ()
