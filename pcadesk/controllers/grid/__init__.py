"""Editing, sorting and searching the data grid."""
