"""Further questions asked of a Solution, each answered by one function of it."""
