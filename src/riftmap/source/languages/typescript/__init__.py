"""TypeScript and JavaScript, with JSX."""
