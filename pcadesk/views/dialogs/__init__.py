"""Dialogs and file choosers."""
