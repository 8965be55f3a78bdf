"""What the reading and the linking of Kotlin agree on."""
