"""From a grid to a dataset: the one set of layout and number rules that every source goes through."""

from dataclasses import replace

import numpy as np

from pcadesk.files import notices
from pcadesk.files.grid.cells import TEXT
from pcadesk.files.grid.grid import Grid
from pcadesk.files.layout.decimal_marks import settle_marks
from pcadesk.files.layout.draft import MAX_LISTED_ROWS, Draft
from pcadesk.files.layout.extent import Layout, find_layout
from pcadesk.files.layout.matrix import Matrix, find_matrix
from pcadesk.files.layout.names import read_names
from pcadesk.files.layout.rules.order import MATRIX_RULES, RULES, apply_rules
from pcadesk.files.layout.units import detach_flags, detach_unit
from pcadesk.i18n import Listing
from pcadesk.model.data.dataset import NO_ROWS, Dataset
from pcadesk.model.notices import Fix, Level, Notice
from pcadesk.model.options.declarations import Reading
from pcadesk.numerics.arrays import Integers


def tabulate(grid: Grid, reading: Reading) -> tuple[Dataset, Reading, list[Notice]]:
    """The table, and `reading` with the header row and decimal mark that were used. The grid is used up."""
    if reading.transpose:
        grid, header_row, skipped = _transposed(grid, reading.header_row)
        dataset, found, more = _cases(grid, replace(reading, header_row=None))
        return dataset, replace(found, header_row=header_row), [*more, *skipped]
    if matrix := find_matrix(grid, reading.header_row):
        return _matrix(grid, matrix, reading)
    return _cases(grid, reading)


def _matrix(grid: Grid, matrix: Matrix, reading: Reading) -> tuple[Dataset, Reading, list[Notice]]:
    columns = np.arange(matrix.grid.width)
    decimal, doubts = settle_marks(matrix.grid, matrix.names, columns, reading.decimal)
    found = replace(reading, header_row=matrix.header_row, decimal=decimal)
    draft = Draft(matrix.grid, matrix.names, [""] * len(columns), NO_ROWS, found)
    draft.is_numeric[:] = True
    apply_rules(draft, MATRIX_RULES)
    return matrix.dataset(), found, doubts + draft.notices + _skipped(grid, matrix.skipped)


def _cases(grid: Grid, reading: Reading) -> tuple[Dataset, Reading, list[Notice]]:
    flags = detach_flags(grid)
    layout = find_layout(grid, reading.header_row)
    header, blanks = layout.header, [""] * grid.width
    headings, joined = read_names(grid, header, layout.rows)
    units = list(grid.descriptions or (blanks if header.units in (None, joined) else grid.row_texts(header.units or 0)))
    layout = replace(layout, skipped=layout.skipped[layout.skipped != joined])
    about_layout = _layout_notices(grid, layout, reading) + flags
    grid.keep(layout.rows)
    for column in np.flatnonzero(grid.kinds_by_column() & TEXT).tolist():
        _erase_own_words(grid, column, reading.missing_code)
        units[column] = detach_unit(grid, column) or units[column]
    draft = Draft(grid, headings, units, np.searchsorted(layout.rows, layout.ragged), reading)
    decimal, doubts = settle_marks(grid, draft.names, draft.numeric, reading.decimal)
    draft.reading = replace(reading, header_row=0 if header.row is None else header.row + 1, decimal=decimal)
    apply_rules(draft, RULES)
    said = sorted(doubts + draft.notices + about_layout, key=lambda notice: notice.level is Level.INFO)
    return draft.dataset(), draft.reading, said


def _erase_own_words(grid: Grid, column: int, codes: tuple[str, ...]) -> None:
    """The words that the user has declared missing go first, so that they cannot make a column text."""
    if codes:
        rows = np.flatnonzero(grid.kinds[column] == TEXT)
        grid.erase(column, rows[np.isin(grid.texts(column, rows), [code.strip() for code in codes])])


def _transposed(grid: Grid, header_row: int | None) -> tuple[Grid, int, list[Notice]]:
    """Titles and notes are dropped first, but a full row of words is a variable like any other."""
    layout = find_layout(grid, header_row)
    header = layout.header.row
    widths = np.count_nonzero(grid.kinds[:, layout.skipped], axis=0)
    full = (2 * widths > np.count_nonzero(grid.kinds_by_column())) & (widths > 2)
    full &= layout.skipped > (layout.rows[0] if header is None else header)
    skipped = _skipped(grid, layout.skipped[~full])
    grid.keep(np.union1d(layout.rows, [*layout.skipped[full], layout.rows[0] if header is None else header]))
    return grid.transposed(), 0 if header is None else header + 1, skipped


def _skipped(grid: Grid, rows: Integers) -> list[Notice]:
    if len(rows) and rows[0] == 0 and grid.row_text(0).lower().startswith("sep="):
        rows = rows[1:]
    if not len(rows):
        return []
    lines = (notices.LINE(text=notices.excerpt(grid.row_text(row)), line=int(grid.lines[row]) + 1) for row in rows)
    return [Notice(notices.SKIPPED_LINES(lines=Listing.of(lines, MAX_LISTED_ROWS, len(rows))), Level.INFO)]


def _layout_notices(grid: Grid, layout: Layout, reading: Reading) -> list[Notice]:
    said = _skipped(grid, layout.skipped[layout.skipped < (layout.second_table or grid.height)])
    row = layout.header.row
    if layout.second_table:
        fix = Fix(notices.READ_NEXT_TABLE, reading={"header_row": layout.second_table + 1})
        said.append(Notice(notices.SECOND_TABLE(line=layout.second_table + 1), fixes=(fix,)))
    if row is not None and layout.header.guessed and not reading.transpose:
        fix = Fix(notices.READ_AS_DATA, reading={"header_row": 0})
        said.append(
            Notice(notices.NUMERIC_HEADER(line=row + 1, text=notices.excerpt(grid.row_text(row))), fixes=(fix,))
        )
    return said
