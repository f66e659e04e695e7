"""The model: data, options and the solution that follows from them, all immutable."""
