"""Steps: recorded changes to the table, which run in order between the source and the analyses."""
