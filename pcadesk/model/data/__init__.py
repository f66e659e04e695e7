"""The table of data: columns, cells, and searching and sorting them."""
