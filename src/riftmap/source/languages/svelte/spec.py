"""What is known of Svelte without parsing it."""

LANGUAGES = ()
