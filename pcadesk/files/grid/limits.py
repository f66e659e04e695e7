"""The largest table that is read."""

from pcadesk.errors import UserError
from pcadesk.i18n import N_, tr

MAX_ROWS = 20_000_000
MAX_COLUMNS = 200_000
MAX_CELLS = 1_000_000_000
MAX_LINE_LENGTH = 16 << 20
ALWAYS_AVAILABLE = 128 << 20


def check_size(columns: int, rows: int, bytes_per_cell: int = 10, held: int = 0) -> None:
    """Refuse a table past a limit or the memory available, before it is allocated. `held` cells already are."""
    for size, limit, text in [
        (rows, MAX_ROWS, N_("It has about {size} rows, and the limit is {limit}. Save a part of it and open that.")),
        (
            columns,
            MAX_COLUMNS,
            N_("It has about {size} columns, and the limit is {limit}. Save a part of it and open that."),
        ),
        (
            rows * columns,
            MAX_CELLS,
            N_("It has about {size} cells, and the limit is {limit}. Save a part of it and open that."),
        ),
    ]:
        if size > limit:
            raise UserError(tr(text, size=size, limit=limit))
    needed = (rows * columns - held) * bytes_per_cell
    if needed > ALWAYS_AVAILABLE:
        import psutil

        if needed > (available := psutil.virtual_memory().available):
            raise UserError(
                tr(
                    "It needs about {needed:.1f} GB of memory, and {free:.1f} GB is free. "
                    "Close other programs, or save a part of it and open that.",
                    needed=needed / 1e9,
                    free=available / 1e9,
                )
            )
