"""From a grid to a dataset: the one set of layout and number rules that every source goes through."""

from dataclasses import replace
from typing import Literal

import numpy as np

from pcadesk.files.grid.grid import Grid
from pcadesk.files.layout import missing
from pcadesk.files.layout.columns import DataTable
from pcadesk.files.layout.decimal_marks import settle_marks
from pcadesk.files.layout.extent import Layout, find_layout
from pcadesk.files.layout.matrix import Matrix, find_matrix
from pcadesk.files.layout.missing import quoted
from pcadesk.files.layout.names import read_names
from pcadesk.files.layout.units import detach_flags
from pcadesk.i18n import listing
from pcadesk.model.data.dataset import Dataset
from pcadesk.model.notices import Fix, Level, Notice
from pcadesk.model.options.declarations import Reading
from pcadesk.numerics.arrays import Integers

_LISTED = 5


def tabulate(grid: Grid, reading: Reading) -> tuple[Dataset, Reading, list[Notice]]:
    """The table, and `reading` with the header row and decimal mark that were used. The grid is used up."""
    if reading.transpose:
        grid, header_row, notices = _transposed(grid, reading.header_row)
        dataset, found, more = _cases(grid, replace(reading, header_row=None))
        return dataset, replace(found, header_row=header_row), [*more, *notices]
    if matrix := find_matrix(grid, reading.header_row):
        return _matrix(grid, matrix, reading)
    return _cases(grid, reading)


def _matrix(grid: Grid, matrix: Matrix, reading: Reading) -> tuple[Dataset, Reading, list[Notice]]:
    columns = np.arange(matrix.grid.width)
    decimal, notices = settle_marks(matrix.grid, matrix.names, columns, reading.decimal)
    missing.erase_numeric_codes(matrix.grid, columns, reading.missing_code, decimal)
    notices += missing.report_strays(matrix.grid, matrix.names, columns, np.ones(len(columns), bool))
    return matrix.dataset(), _found(reading, matrix.header_row, decimal), notices + _skipped(grid, matrix.skipped)


def _cases(grid: Grid, reading: Reading) -> tuple[Dataset, Reading, list[Notice]]:
    flags = detach_flags(grid)
    layout = find_layout(grid, reading.header_row)
    header, blanks = layout.header, [""] * grid.width
    headings, joined = read_names(grid, header, layout.rows)
    units = grid.descriptions or (blanks if header.units in (None, joined) else grid.row_texts(header.units or 0))
    layout = replace(layout, skipped=layout.skipped[layout.skipped != joined])
    notices = _layout_notices(grid, layout, reading) + flags
    grid.keep(layout.rows)
    table = DataTable(grid, headings, list(units), reading)
    dataset = table.dataset(np.searchsorted(layout.rows, layout.misfits))
    found = _found(reading, 0 if header.row is None else header.row + 1, table.decimal)
    return dataset, found, sorted(table.notices + notices, key=lambda notice: notice.level is Level.INFO)


def _found(reading: Reading, header_row: int | None, mark: str) -> Reading:
    decimal: Literal[".", ","] = "," if mark == "," else "."
    return replace(reading, header_row=header_row, decimal=decimal)


def _transposed(grid: Grid, header_row: int | None) -> tuple[Grid, int, list[Notice]]:
    """Titles and notes are dropped first, but a full row of words is a variable like any other."""
    layout = find_layout(grid, header_row)
    header = layout.header.row
    widths = np.count_nonzero(grid.kinds[:, layout.skipped], axis=0)
    full = (2 * widths > np.count_nonzero(grid.kinds_by_column())) & (widths > 2)
    full &= layout.skipped > (layout.rows[0] if header is None else header)
    notices = _skipped(grid, layout.skipped[~full])
    grid.keep(np.union1d(layout.rows, [*layout.skipped[full], layout.rows[0] if header is None else header]))
    return grid.transposed(), 0 if header is None else header + 1, notices


def _skipped(grid: Grid, rows: Integers) -> list[Notice]:
    if len(rows) and rows[0] == 0 and grid.row_text(0).lower().startswith("sep="):
        rows = rows[1:]
    if not len(rows):
        return []
    lines = (f"{quoted(grid.row_text(row))} (line {grid.lines[row] + 1:,})" for row in rows[:_LISTED])
    return [Notice(f"Skipped as titles, units or notes: {listing(lines, _LISTED, len(rows))}.", Level.INFO)]


def _layout_notices(grid: Grid, layout: Layout, reading: Reading) -> list[Notice]:
    notices = _skipped(grid, layout.skipped[layout.skipped < (layout.second_table or grid.height)])
    row = layout.header.row
    if layout.second_table:
        text = f"Another table starts on line {layout.second_table + 1:,}. Only the first was read."
        notices.append(
            Notice(text, fixes=(Fix("Read the next table", reading={"header_row": layout.second_table + 1}),))
        )
    if row is not None and layout.header.guessed and not reading.transpose:
        text = f"The numbers on line {row + 1:,}, {quoted(grid.row_text(row))}, were read as column names."
        notices.append(Notice(text, fixes=(Fix("Read them as data", reading={"header_row": 0}),)))
    return notices
