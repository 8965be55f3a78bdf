"""What the types and values of TypeScript and JavaScript are: the part of a type checker that finds members."""
