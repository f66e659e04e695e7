"""Laying a report out on pages, for PDF, the preview and the printer."""
