"""The options of an analysis: how they are declared and checked, and the roles that they give to columns."""
