"""Cells that stand in a column of numbers and are no measurement: stray words and codes for a missing value."""

import re
from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from pcadesk.files.grid.cells import TEXT
from pcadesk.files.grid.grid import Grid, batches
from pcadesk.i18n import listing
from pcadesk.model.data.dataset import Dataset, cell_text
from pcadesk.model.data.parsing import parse_number
from pcadesk.model.notices import Fix, Notice
from pcadesk.model.project import Project
from pcadesk.numerics.arrays import Flags, Floats, Integers
from pcadesk.phrases import counted

_QUOTED = 4
_NINES = np.array(
    [
        sign * float("9" * digits + fraction)
        for sign in (1, -1)
        for digits in range(1, 11)
        for fraction in ("", ".9", ".99", ".999")
        if digits > 1 or (sign < 0 and not fraction)
    ]
)


def quoted(text: str) -> str:
    text = re.sub(r"\s+", " ", text[:200])
    return f"“{text if len(text) <= 50 else text[:49] + '…'}”"


def erase_worded_codes(grid: Grid, codes: Sequence[str]) -> None:
    """The user's own words for a missing value."""
    if codes:
        for column in np.flatnonzero(grid.kinds_by_column() & TEXT).tolist():
            rows = np.flatnonzero(grid.kinds[column] == TEXT)
            grid.erase(column, rows[np.isin(grid.texts(column, rows), [code.strip() for code in codes])])


def erase_numeric_codes(grid: Grid, columns: Integers, codes: Sequence[str], decimal: str) -> None:
    """The user's own numbers for a missing value."""
    if numbers := [number for code in codes if (number := parse_number(code, decimal)) is not None]:
        for column in columns:
            grid.erase(column, np.isin(grid.values[column], numbers))


def report_strays(grid: Grid, names: list[str], numeric: Integers, cases: Flags) -> list[Notice]:
    """Words in columns of numbers have no value already; this says where they are."""
    examples: list[str] = []
    affected, count, rows = [], 0, np.zeros(grid.height, bool)
    for column in numeric[grid.kinds_by_column()[numeric] & TEXT > 0]:
        strays = np.flatnonzero((grid.kinds[column] == TEXT) & cases)
        if len(strays):
            affected.append(names[column])
            count += len(strays)
            rows[strays] = True
            examples += [
                f"{quoted(grid.texts(column, row)[0])} ({names[column]}, row {row + 1:,})"
                for row in strays[: _QUOTED - len(examples)]
            ]
    if not count:
        return []
    cells = listing(examples, _QUOTED, count)
    text = f"{cells} is not a number and was" if count == 1 else f"{cells} are not numbers and were"
    return [Notice(f"{text} read as missing.", rows=np.flatnonzero(rows) + 1, columns=tuple(affected))]


def erase_nines(grid: Grid, names: list[str], columns: Integers, cases: Flags, own: Sequence[str]) -> list[Notice]:
    """Codes such as -999, where they lie far outside the rest of their column."""
    extremes = np.empty((2, grid.width))
    rows_used = slice(None) if cases.all() else cases
    for part in batches(grid.width, 1 + (1 << 17) // grid.height):
        values = grid.values[part, rows_used]
        extremes[:, part] = [extreme.reduce(values, axis=1, initial=np.nan) for extreme in (np.fmin, np.fmax)]
    suspect = np.logical_or(*np.isin(extremes, _NINES))
    notices = _lone_nines(grid, names, columns[extremes[1, columns] == 9], own)
    codes: set[float] = set()
    affected, count, rows = [], 0, np.zeros(grid.height, bool)
    for column in columns[suspect[columns]]:
        if found := _far_nines(grid.values[column, cases]):
            cells = np.isin(grid.values[column], found)
            grid.erase(column, cells)
            codes.update(found)
            affected.append(names[column])
            count += int(cells.sum())
            rows |= cells
    if not count:
        return notices
    return [_about_codes(codes, affected, count, rows), *notices]


def without_earlier_codes(new: Project, earlier: Dataset) -> Project:
    """A few new rows cannot show that -999 is far from a column's values, but the rows of the analysis can."""
    columns, erased = list(new.source.dataset.columns), {}
    codes: set[float] = set()
    for at, column in enumerate(columns):
        known = earlier.by_name.get(column.name)
        if known and known.is_numeric and column.is_numeric and np.isin(column.values, _NINES).any():
            values = np.concatenate([known.values[earlier.scored], column.values])
            found = [code for code in _far_nines(values) if code in column.values and code not in known.values]
            if found and not new.source.asked.keep_codes:
                erased[column.name] = np.isin(column.values, found)
                columns[at] = replace(column, values=np.where(erased[column.name], np.nan, column.values))
                codes.update(found)
    if not codes:
        return new
    cells = np.array(list(erased.values()))
    notices = (_about_codes(codes, list(erased), int(cells.sum()), np.asarray(cells.any(axis=0))), *new.source.notices)
    dataset = replace(new.source.dataset, columns=tuple(columns))
    return new.with_source(dataset=dataset, notices=notices)


def _about_codes(codes: set[float], names: list[str], count: int, rows: Flags) -> Notice:
    text = (
        "Read as a code for a missing value, being far outside the other values: "
        f"{listing(map(cell_text, sorted(codes)))} in {listing(names)} ({counted(count, 'cell')})."
    )
    fix = Fix("Take as a value", reading={"keep_codes": True})
    return Notice(text, rows=np.flatnonzero(rows) + 1, columns=tuple(names), fixes=(fix,))


def _far_nines(values: Floats) -> list[float]:
    is_code = np.isin(values, _NINES)
    # Surveys count down from their code for other kinds of non-response: 99, 98, 97.
    nines = [code for code in set(values[is_code].tolist()) if code % 1 == 0]
    is_code |= np.isin(values, [code - np.sign(code) * step for code in nines for step in (1, 2)])
    others = values[~is_code & ~np.isnan(values)]
    if len(others) < 3 or (low := float(others.min())) == (high := float(others.max())):
        return []
    reach = 2 * (high - low)
    # 99.9 is a value among purities of about 95, and so is 999 among prices that end in nines.
    ceiling = np.inf if _are_prices(others) else max(high + reach, 1.5 * high)
    # However widely a column of positive values is spread, -99 is no part of it.
    floor = max(low - reach, -96) if low >= 0 and len(others) >= 8 else low - reach
    return [code for code in sorted(set(values[is_code].tolist())) if code > ceiling or code < floor]


def _are_prices(values: Floats) -> bool:
    distinct = set(values[:200].tolist())
    return sum(cell_text(value).endswith("9") for value in distinct) > max(0.75 * len(distinct), 2)


def _lone_nines(grid: Grid, names: list[str], columns: Integers, codes: Sequence[str]) -> list[Notice]:
    """A 9 among ratings of up to 5 is often a code, but it is too close to them to be taken for one unasked."""
    rated = tuple(names[column] for column in columns if _is_rating(grid.values[column]))
    if len(rated) < 2:
        return []
    text = f"The value 9 stands apart from the ratings in {listing(rated)}. It was read as a value, but may be a code."
    return [Notice(text, columns=rated, fixes=(Fix("Treat 9 as missing", reading={"missing_code": (*codes, "9")}),))]


def _is_rating(values: Floats) -> bool:
    return len(values) >= 20 and bool((np.isin(values, (0, 1, 2, 3, 4, 5, 9)) | np.isnan(values)).all())
