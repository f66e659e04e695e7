"""Finding the table in a grid: its header, its rows, and what each column is."""
