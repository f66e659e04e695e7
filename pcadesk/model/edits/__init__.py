"""Changes that the user makes, each a function from a Project to a Project."""
