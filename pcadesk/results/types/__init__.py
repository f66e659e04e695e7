"""The kinds of result: table, figure and prose."""
