"""What is known of Kotlin without parsing it."""

LANGUAGES = ()
