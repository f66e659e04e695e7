"""The largest table that a step may make."""

from pcadesk.errors import UserError
from pcadesk.i18n import tr

MAX_COLUMNS = 200_000
MAX_CELLS = 200_000_000
MAX_TABLES = 200


def check_size(columns: int, rows: int) -> None:
    if columns > MAX_COLUMNS or columns * rows > MAX_CELLS:
        raise UserError(
            tr(
                "This would make a table of {rows} by {columns}, and the limit is {limit} cells in {most} columns.",
                rows=rows,
                columns=columns,
                limit=MAX_CELLS,
                most=MAX_COLUMNS,
            )
        )
