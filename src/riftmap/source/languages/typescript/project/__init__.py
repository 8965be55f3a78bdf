"""What package managers and the compiler know of a project: `package.json` and `tsconfig.json`."""
