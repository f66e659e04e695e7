"""Changing the analysis, and keeping its results on screen up to date."""
