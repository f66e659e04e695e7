"""Numbers that were typed with their unit, such as 12 kg."""

import re

import numpy as np

from pcadesk.files.cells import TEXT
from pcadesk.files.grid import Grid, batches
from pcadesk.model.spelling import parse_number

UNITS = (
    "[kmµμ]?g|t|lbs?|oz|[kcmµμ]?m[2²3³]?|ft|in|ha|m?[lL]|m?s|sec|min|h|days|years|°[CF]?|k?Wh?|k?Hz|[kM]?Pa|ppm|kcal"
)
_WITH_UNIT = re.compile(rf"(.*[0-9])\s?((?:{UNITS})(?:/(?:{UNITS}))?)")
_SAMPLE = 20


def detach_unit(grid: Grid, column: int) -> str:
    """If the words in a column are numbers with one and the same unit, leave the numbers and return the unit.

    The first column is left alone, since there “5 min” and “10 min” are the names of the rows.
    """
    if not column:
        return ""
    rows = np.flatnonzero(grid.kinds[column] == TEXT)
    found = _WITH_UNIT.fullmatch(grid.texts(column, rows[0])[0][:100])
    if not found or 2 * len(rows) < np.count_nonzero(grid.kinds[column]):
        return ""
    unit, texts = found[2], grid.texts(column, rows)
    if any(parse_number(text.removesuffix(unit)) is None for text in texts[:_SAMPLE]):
        return ""
    for part in batches(len(rows)):
        grid.write(column, rows[part], [text.removesuffix(unit) for text in texts[part]])
    return unit
