"""Deciding whether 1,234 and 1.234 are a little over one, or a little over a thousand."""

import numpy as np

from pcadesk.files.grid.cells import DOUBTFUL, PROVES, Kinds
from pcadesk.files.grid.grid import Grid
from pcadesk.i18n import listing
from pcadesk.model.data.parsing import parse_number
from pcadesk.model.notices import Fix, Notice
from pcadesk.numerics.arrays import Integers

OTHER = {".": ",", ",": "."}
_NOUNS = {".": "point", ",": "comma"}


def usual_mark(seen: Kinds, separator: str | None) -> str:
    """The decimal mark that most columns prove, given the kinds seen in each numeric column."""
    points, commas = (np.count_nonzero(seen & PROVES[mark]) for mark in ".,")
    if points != commas:
        return "." if points > commas else ","
    return "," if separator == ";" and (seen & DOUBTFUL[","]).any() else "."


def settle_marks(grid: Grid, names: list[str], numeric: Integers, asked: str | None) -> tuple[str, list[Notice]]:
    """Give doubtful cells their value, in place. Returns the file's decimal mark."""
    seen = grid.kinds_by_column()[numeric]
    usual = asked or usual_mark(seen, grid.separator)
    points, commas = (seen & PROVES[mark] > 0 for mark in ".,")
    doubtful = seen & (DOUBTFUL["."] | DOUBTFUL[","]) > 0
    uses_comma = np.full(len(numeric), usual == ",")
    if not asked:
        uses_comma[points != commas] = commas[points != commas]
        for at in np.flatnonzero(points & commas):
            point_cells, comma_cells = (np.count_nonzero(grid.kinds[numeric[at]] & PROVES[mark]) for mark in ".,")
            uses_comma[at] = comma_cells > point_cells
    for thousands, grouped in [(".", uses_comma), (",", ~uses_comma)]:
        for column in numeric[grouped & (seen & DOUBTFUL[thousands] > 0)]:
            cells = grid.kinds[column] & DOUBTFUL[thousands] > 0
            grid.values[column, cells] = np.rint(grid.values[column, cells] * 1000)

    notices = []
    if mixed := tuple(names[column] for column in numeric[points & commas]):
        text = f"Decimal points and decimal commas are mixed in {listing(mixed)}. Both were read as decimal marks."
        notices.append(Notice(text, columns=mixed))
    # A file separated by commas with no comma in any number is the plainest there is.
    plain = grid.separator == "," and not (seen & DOUBTFUL[","]).any()
    unsettled = numeric[doubtful & ~points & ~commas]
    if len(unsettled) and not asked and not plain and points.sum() == commas.sum():
        notices.append(_doubt(grid, names, unsettled, usual))
    return usual, notices


def _doubt(grid: Grid, names: list[str], columns: Integers, mark: str) -> Notice:
    row = np.argmax(grid.kinds[columns[0]] & (DOUBTFUL["."] | DOUBTFUL[","]) > 0)
    cell = grid.texts(columns[0], int(row))[0]
    chosen, other = (f"{parse_number(cell, each) or 0:g}" for each in (mark, OTHER[mark]))
    affected = tuple(names[column] for column in columns)
    return Notice(
        f"Numbers such as “{cell}” in {listing(affected)} could mean {chosen} or {other}. They were read as {chosen}.",
        columns=affected,
        fixes=(Fix(f"Use a decimal {_NOUNS[OTHER[mark]]}", reading={"decimal": OTHER[mark]}),),
    )
