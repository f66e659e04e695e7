"""Turns intents into edits and background work, and results into views."""
