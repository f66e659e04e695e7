"""How many folds cross-validation uses."""

from pcadesk.errors import UserError
from pcadesk.i18n import tr

MAX_ROWS_FOR_LOO = 200
USUAL_FOLDS = 10


def fold_count(asked: str, rows: int) -> int:
    """As many folds as rows is leave-one-out."""
    if asked == "auto":
        return rows if rows <= MAX_ROWS_FOR_LOO else USUAL_FOLDS
    if asked == "loo":
        return rows
    if asked.isdecimal() and int(asked) >= 2:
        return min(int(asked), rows)
    raise UserError(
        tr("“{value}” will not do for folds. Give a count of at least 2, or loo for leave-one-out.", value=asked)
    )
