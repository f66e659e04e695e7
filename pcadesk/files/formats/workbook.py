"""Excel and OpenDocument workbooks."""

import re
import zipfile
from pathlib import Path
from typing import Any

import fastexcel
import numpy as np

from pcadesk.errors import unknown_name_error
from pcadesk.files.formats.frames import arrow_cells
from pcadesk.files.formats.notices import OTHER_SHEETS, READ_SHEET, SHEET_NAME
from pcadesk.files.grid.cells import DOUBTFUL, NUMBER, PROVES, arrow_numbers
from pcadesk.files.grid.grid import Grid
from pcadesk.files.grid.limits import check_size
from pcadesk.i18n import Listing, tr
from pcadesk.model.notices import Fix, Level, Notice
from pcadesk.model.options.declarations import Reading
from pcadesk.numerics.arrays import Cells, Floats
from pcadesk.progress import steps

# No cell can hold this character, so what fastexcel adds to a blank or repeated name can be cut off again.
_ADDED = "\ufffe"
_EXTENT = re.compile(rb'<dimension ref="[A-Z0-9]+:([A-Z]{1,3})([0-9]{1,8})"')


def read_workbook(path: Path, reading: Reading) -> tuple[Grid, str, tuple[str, ...], list[Notice]]:
    """The chosen sheet or the one with the most numbers, its name, and the names of all."""
    _check_extent(path)
    # Given bytes, the format is found from the content and not from the suffix.
    book = fastexcel.read_excel(path.read_bytes())
    names = tuple(book.sheet_names)
    best, merits = None, {}
    for name in steps(tr("Reading"), names if reading.sheet is None else [_chosen(reading.sheet, names)]):
        try:
            grid, rounded, visible = _load(book, name)
        except fastexcel.FastExcelError:
            if best is None and name == (reading.sheet or names[-1]):
                raise
            continue  # A chart has a sheet of its own, with no cells.
        count = int(np.count_nonzero(grid.kinds & NUMBER))
        merits[name] = (visible and count > 0, count, bool(grid.kinds.any()))
        if best is None or merits[name] > merits[best[0]]:
            best = name, grid, rounded
    if best is None:
        raise fastexcel.FastExcelError("no sheet with cells")  # not shown
    name, grid, rounded = best
    if rounded:
        _restore_numbers(book, name, grid, reading)
    others = [other for other, (usable, count, _) in merits.items() if other != name and usable and count > 3]
    text = OTHER_SHEETS(sheet=name, others=Listing.of(SHEET_NAME(sheet=other) for other in others))
    fixes = tuple(Fix(READ_SHEET(sheet=other), reading={"sheet": other}) for other in others[:2])
    return grid, name, names, [Notice(text, Level.INFO, fixes=fixes)] if others else []


def _check_extent(path: Path) -> None:
    """A sheet is loaded as a full rectangle, so one stray cell in a far corner would take all the memory there is."""
    if not zipfile.is_zipfile(path):
        return
    with zipfile.ZipFile(path) as archive:
        for name in archive.namelist():
            if name.startswith("xl/worksheets/"):
                with archive.open(name) as sheet:
                    corner = _EXTENT.search(sheet.read(4096))
                if corner:
                    columns = sum((letter - 64) * 26**place for place, letter in enumerate(corner[1][::-1]))
                    check_size(columns, int(corner[2]), bytes_per_cell=50)


def _chosen(sheet: str, names: tuple[str, ...]) -> str:
    by_number = {str(number): name for number, name in enumerate(names, 1)}
    known = by_number | {name.casefold(): name for name in names}
    if sheet.casefold() not in known:
        raise unknown_name_error(tr("There is no sheet “{name}”.", name=sheet), sheet, names)
    return known[sheet.casefold()]


def _load(book: Any, name: str) -> tuple[Grid, bool, bool]:
    """A sheet, whether any of its numbers came as text, and whether it is visible."""
    sheet = book.load_sheet(
        name, skip_rows=0, schema_sample_rows=None, duplicate_column_separator=_ADDED, unnamed_column_prefix=_ADDED
    )
    check_size(sheet.width, sheet.height)
    batch = sheet.to_arrow()
    columns = [_cells(column) for column in batch.columns]
    grid = Grid.of([heading.partition(_ADDED)[0] for heading in batch.schema.names], columns)
    worded = grid.kinds[[cells.dtype.kind != "f" for cells in columns]]
    return grid, bool((worded & NUMBER).any() or (grid.kinds[:, 0] & NUMBER).any()), sheet.visible == "visible"


def _cells(column: Any) -> Cells:
    cells = arrow_cells(column)
    if cells.dtype.kind == "f":
        return cells
    # A date that shares its column with text comes with a time of day.
    return np.array([str(cell).removesuffix(" 00:00:00") for cell in cells], object)


def _restore_numbers(book: Any, name: str, grid: Grid, reading: Reading) -> None:
    """Read numbers again that share a column with text: fastexcel gives those as text with nine decimals."""
    exact = _load_as(book, name, "float")
    stored = ~np.isnan(exact) & (grid.kinds & NUMBER > 0)
    if reading.decimal == "," or (grid.kinds & (PROVES[","] | DOUBTFUL[","])).any():
        # The text “1.234” converts to a float too, and may mean 1234 here. Only a true number converts to a boolean.
        stored &= ~np.isnan(_load_as(book, name, "boolean"))
    grid.values[stored], grid.kinds[stored] = exact[stored], NUMBER


def _load_as(book: Any, name: str, dtype: str) -> Floats:
    batch = book.load_sheet(name, header_row=None, skip_rows=0, dtypes=dtype).to_arrow()
    values = np.array([arrow_numbers(column) for column in batch.columns])
    return np.where(np.isinf(values), np.nan, values)
