"""SPSS and Stata files."""
