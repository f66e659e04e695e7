"""The places in a grid where a matrix could lie, with the names along its edges."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, replace

import numpy as np

from pcadesk.files.grid.cells import BLANK, NUMBER, TEXT
from pcadesk.files.grid.grid import Grid
from pcadesk.files.layout.words.pattern import Pattern
from pcadesk.numerics.arrays import Integers

_STATISTIC = Pattern(r"(?i)m|means?|sd|s\.d\.|std\.? ?dev\.?|stddev|standard deviations?|n|α|alpha|min|max|total|sum")
_SPSS_EXTRA = Pattern(r"Sig\. \([12]-\w+\)|Signifikanz.*")
_MARGIN = 8
"""How many more rows than columns, or columns than rows, can hold numbers: titles, means and the like."""


@dataclass(frozen=True)
class Frame:
    """The rows and columns that hold the matrix's numbers, and the names around them."""

    header: int | None
    rows: Integers
    columns: Integers
    heads: list[str]
    """The names along the top, including any over an empty column."""
    labels: list[str]
    label_column: int | None
    corner: str


def without_tests(grid: Grid) -> Grid:
    """SPSS prints a row of significance and a row of counts beneath each row of correlations. This hides them."""
    if grid.height > 4 * grid.width + 2 * _MARGIN:
        return grid
    for column in range(1, min(grid.width, 4)):
        rows = np.flatnonzero(grid.kinds[column] == TEXT)
        captions = grid.texts(column, rows)
        tests = np.array([_SPSS_EXTRA.fullmatch(caption) is not None for caption in captions], bool)
        if np.count_nonzero(tests) > 1:
            kinds = grid.kinds.copy()
            kinds[:, rows[tests | (captions == "N")]] = kinds[column] = BLANK
            return replace(grid, kinds=kinds)
    return grid


def find_frames(grid: Grid, header_row: int | None) -> Iterator[Frame]:
    """The likeliest first; none if the table is far from square."""
    if grid.height > 50 * grid.width + 2000:
        return
    seen = grid.kinds_by_row()
    numbered = np.flatnonzero(seen & NUMBER)
    if len(numbered) < 2 or abs(len(numbered) - np.count_nonzero(grid.kinds_by_column() & NUMBER)) > _MARGIN:
        return
    headers: list[int | None]
    if header_row is not None:
        headers = [header_row - 1 if header_row else None]
    elif grid.named:
        headers = [0]
    else:
        upwards = np.flatnonzero(seen[: numbered[:3][-1] + 1])[::-1][:_MARGIN].tolist()
        # Rows of words come before rows of numbers.
        headers = [
            *sorted((row for row in upwards if _could_name(grid, row)), key=lambda row: seen[row] & NUMBER),
            None,
        ]
    for header in headers:
        if (header or 0) < grid.height:
            yield from _frames(grid, header)


def _could_name(grid: Grid, row: int) -> bool:
    """Words, or a run of whole numbers, across the row."""
    kinds = grid.kinds[:, row]
    numbers = np.abs(grid.values[kinds & NUMBER > 0, row])
    if not len(numbers):
        return bool(np.count_nonzero(kinds == TEXT) > 1)
    if kinds[0] & NUMBER and numbers[0] != 1:
        return False
    return len(numbers) > 1 and bool((np.floor(numbers) == numbers).all() and (numbers[1:] > numbers[:-1]).all())


def _frames(grid: Grid, header: int | None) -> Iterator[Frame]:
    """The ways in which a matrix could lie beneath this header."""
    start = 0 if header is None else header + 1
    numbers = grid.kinds[:, start:] & NUMBER > 0
    rows, columns = np.flatnonzero(numbers.any(axis=0)) + start, np.flatnonzero(numbers.any(axis=1))
    if len(rows) < 2:
        return
    top = [""] * grid.width if header is None else grid.row_texts(header)
    worded = np.flatnonzero(2 * (grid.kinds[: columns[0] + 2, rows] == TEXT).sum(axis=1) > len(rows))
    if not len(worded) and (header is None or not _is_numbering(grid, header, int(columns[0]), rows)):
        yield Frame(header, rows, columns, [head for head in top if head], [], None, "")
        return
    label_column = int(worded[-1] if len(worded) else columns[0])
    down = range(start, min(rows[-1] + 2, grid.height))
    labels = dict(zip(down, grid.texts(label_column, np.array(down)), strict=True))
    first_names = ["1", *(name_key(labels[row]) for row in range(start, rows[0] + 1))]
    short = header is not None and (grid.separator == " " or grid.lengths[header] < grid.lengths[rows].max())
    if short and top[0] and name_key(top[0]) in first_names:
        top = [""] * (label_column + 1) + top  # The header has no cell above the labels.
    heads = {column: top[column] for column in range(label_column + 1, grid.width)}
    for across, down_side in [(heads, labels), (_variables(heads, labels), _variables(labels, heads))]:
        yield _labelled_frame(grid, header, across, down_side, label_column, top[label_column])


def _variables(names: dict[int, str], opposite: dict[int, str]) -> dict[int, str]:
    """Without the means and standard deviations that journals print beside or beneath a matrix."""
    known = set(map(name_key, opposite.values()))
    return {at: name for at, name in names.items() if not _STATISTIC.fullmatch(name) or name_key(name) in known}


def _labelled_frame(
    grid: Grid, header: int | None, heads: dict[int, str], labels: dict[int, str], label_column: int, corner: str
) -> Frame:
    columns, rows = np.array(list(heads), np.int64), np.array(list(labels), np.int64)
    held = grid.kinds[columns][:, rows] & NUMBER > 0
    names = [head for head in heads.values() if head]
    keys = set(map(name_key, names)) - {""}
    named = np.array([name_key(label) in keys for label in labels.values()], bool)
    if np.count_nonzero(named) == len(names) and not held[:, ~named].any():
        rows, columns = rows[named], columns[[bool(head) for head in heads.values()]]
    else:
        rows, columns = rows[held.any(axis=0)], columns[held.any(axis=1)]
    return Frame(header, rows, columns, names, [labels[row] for row in rows.tolist()], label_column, corner)


def _is_numbering(grid: Grid, header: int, column: int, rows: Integers) -> bool:
    """Whether a column of numbers repeats the numbers in the header, and so names the rows."""
    heads = grid.values[column + 1 :, header]
    return bool(np.array_equal(heads[~np.isnan(heads)], grid.values[column, rows]))


def name_key(name: str) -> str:
    return re.sub(r"[\W_]+", "", name).casefold()
