"""The rules that judge a table's rows, columns and values. `order.py` lists them all."""
