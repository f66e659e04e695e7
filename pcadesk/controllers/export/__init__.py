"""Exporting, copying and printing results."""
