"""Which modules of a Maven or Gradle build see each other."""
