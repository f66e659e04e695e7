"""The result tabs and what they show."""
