"""The largest table that is read, or made by a step."""

from pcadesk.errors import UserError
from pcadesk.i18n import N_, tr

MAX_ROWS = 20_000_000
MAX_COLUMNS = 200_000
MAX_CELLS = 1_000_000_000
MAX_LINE_LENGTH = 16 << 20
MAX_TABLES = 200
ALWAYS_AVAILABLE = 128 << 20


def check_size(columns: int, rows: int, bytes_per_cell: int = 10, held: int = 0) -> None:
    """Refuse a table past a limit or the memory available, before it is allocated. `held` cells already are."""
    for size, limit, text in [
        (rows, MAX_ROWS, N_("The table has about {size} rows, and the limit is {limit}. Use a part of it.")),
        (
            columns,
            MAX_COLUMNS,
            N_("The table has about {size} columns, and the limit is {limit}. Use a part of it."),
        ),
        (
            rows * columns,
            MAX_CELLS,
            N_("The table has about {size} cells, and the limit is {limit}. Use a part of it."),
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
                    "The table needs about {needed:.1f} GB of memory, and {free:.1f} GB is free. "
                    "Close other programs, or use a part of it.",
                    needed=needed / 1e9,
                    free=available / 1e9,
                )
            )
