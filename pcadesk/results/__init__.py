"""Results as values: each table, figure and text is a pure function of a Solution."""
