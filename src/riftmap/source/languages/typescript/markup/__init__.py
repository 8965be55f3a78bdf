"""What Vue and Svelte share: a file of script blocks and markup, linked as one module."""
