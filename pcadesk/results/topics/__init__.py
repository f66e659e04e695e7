"""The functions that build the results of each tab."""
