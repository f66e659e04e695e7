"""The largest table that is read."""

from pcadesk.errors import UserError

MAX_ROWS = 20_000_000
MAX_COLUMNS = 200_000
MAX_CELLS = 1_000_000_000
MAX_LINE_LENGTH = 64 << 20
ALWAYS_AVAILABLE = 128 << 20


def check_size(columns: int, rows: int, bytes_per_cell: int = 10, held: int = 0) -> None:
    """Refuse a table past a limit or the memory available, before it is allocated. `held` cells already are."""
    for count, most, noun in [
        (rows, MAX_ROWS, "rows"),
        (columns, MAX_COLUMNS, "columns"),
        (rows * columns, MAX_CELLS, "cells"),
    ]:
        if count > most:
            raise UserError(
                f"It has about {count:,} {noun}, and the limit is {most:,}. Save a part of it and open that."
            )
    needed = (rows * columns - held) * bytes_per_cell
    if needed > ALWAYS_AVAILABLE:
        import psutil

        if needed > (available := psutil.virtual_memory().available):
            raise UserError(
                f"It needs about {needed / 1e9:.1f} GB of memory, and {available / 1e9:.1f} GB is free. "
                "Close other programs, or save a part of it and open that."
            )
