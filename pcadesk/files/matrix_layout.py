"""Finding a correlation or covariance matrix in a grid, however it is printed, and squaring it up.

The rules for rows of data would damage a matrix. Mirroring and checking it are left to the model.
"""

import re
from dataclasses import dataclass

import numpy as np

from pcadesk.files.cells import MISSING, NUMBER, TEXT
from pcadesk.files.grid import Grid
from pcadesk.files.headers import distinct_names
from pcadesk.model.dataset import Column, Dataset, Role
from pcadesk.numerics.arrays import Flags, Floats, Integers

_NUMBERING = re.compile(r"\(?([0-9]{1,4})(?:[.):]\s*|\s+|$)")
_STATISTIC = re.compile(r"m|means?|sd|s\.d\.|std\.? ?dev\.?|stddev|standard deviations?|n|α|alpha|min|max", re.I)
_MARGIN = 8
"""How many more rows than columns, or columns than rows, can hold numbers: titles, means and the like."""


@dataclass(frozen=True)
class Matrix:
    grid: Grid
    names: list[str]
    labels: list[str] | None
    corner: str
    header_row: int
    skipped: Integers

    @property
    def everywhere(self) -> Flags:
        return np.ones(self.grid.height, bool)

    def dataset(self) -> Dataset:
        columns = [Column(name, values) for name, values in zip(self.names, self.grid.values, strict=True)]
        if self.labels is None:
            return Dataset.of(*columns)
        name = distinct_names([*self.names, self.corner or "Variable"])[-1]
        return Dataset.of(Column(name, np.array(self.labels, object), Role.LABEL), *columns)


@dataclass(frozen=True)
class _Frame:
    """The rows and columns that hold the matrix's numbers, and the names around them."""

    header: int | None
    rows: Integers
    columns: Integers
    heads: list[str]
    """The names along the top, including any over an empty column."""
    labels: list[str]
    label_column: int | None
    corner: str


def find_matrix(grid: Grid, header_row: int | None) -> Matrix | None:
    if grid.height > 50 * grid.width + 2000:
        return None
    seen = grid.kinds_by_row()
    numbered = np.flatnonzero(seen & NUMBER)
    if len(numbered) < 2 or abs(len(numbered) - np.count_nonzero(grid.kinds_by_column() & NUMBER)) > _MARGIN:
        return None
    filled = np.flatnonzero(seen)
    headers: list[int | None]
    if grid.named or header_row is not None:
        headers = [0] if header_row is None else [header_row - 1 if header_row else None]
    else:
        top = filled[filled <= numbered[:3][-1]][-_MARGIN:]
        headers = [*(row for row in top[::-1].tolist() if _could_name(grid, row)), None]
    for header in headers:
        if (header or 0) < grid.height and (frame := _frame(grid, header)) and (matrix := _square(grid, frame, filled)):
            return matrix
    return None


def _could_name(grid: Grid, row: int) -> bool:
    """Words, or a run of whole numbers, across the row."""
    kinds = grid.kinds[:, row]
    numbers = np.abs(grid.values[kinds & NUMBER > 0, row])
    if not len(numbers):
        return np.count_nonzero(kinds == TEXT) > 1
    return len(numbers) > 1 and bool((np.floor(numbers) == numbers).all() and (numbers[1:] > numbers[:-1]).all())


def _frame(grid: Grid, header: int | None) -> _Frame | None:
    start = 0 if header is None else header + 1
    numbers = grid.kinds[:, start:] & NUMBER > 0
    rows, columns = np.flatnonzero(numbers.any(axis=0)) + start, np.flatnonzero(numbers.any(axis=1))
    if len(rows) < 2:
        return None
    top = [""] * grid.width if header is None else grid.row_texts(header)
    worded = np.flatnonzero(2 * (grid.kinds[: columns[0] + 2, rows] == TEXT).sum(axis=1) > len(rows))
    label_column = int(worded[-1]) if len(worded) else None
    if label_column is None and header is not None and _is_numbering(grid, header, int(columns[0]), rows):
        label_column = int(columns[0])
    after = 0 if label_column is None else label_column + 1
    if after and header is not None and (grid.separator == " " or grid.lengths[header] == grid.lengths[rows].max() - 1):
        below = {_key(text) for text in grid.texts(after - 1, np.arange(start, rows[0] + 1))}
        if top[0] and (_key(top[0]) in below or top[0] == "1"):
            top = [""] * after + top
    corner = top[after - 1] if after else ""
    labels = [""] * len(rows) if label_column is None else list(grid.texts(label_column, rows))
    # Journals print means and standard deviations beside or beneath the matrix.
    across, down = set(map(_key, top)), set(map(_key, labels))
    is_variable = [not _STATISTIC.fullmatch(label) or _key(label) in across for label in labels]
    extra = {at for at, head in enumerate(top) if after and _STATISTIC.fullmatch(head) and _key(head) not in down}
    columns = np.array([at for at in range(after, grid.width) if at not in extra], np.int64)
    held = grid.kinds[columns][:, rows] & NUMBER > 0
    kept = held.any(axis=0) & is_variable
    heads = [head for at, head in enumerate(top) if at >= after and at not in extra and head]
    labels = [label for label, keep in zip(labels, kept, strict=True) if keep and after]
    return _Frame(header, rows[kept], columns[held[:, kept].any(axis=1)], heads, labels, label_column, corner)


def _is_numbering(grid: Grid, header: int, column: int, rows: Integers) -> bool:
    """Whether a column of numbers repeats the numbers in the header, and so names the rows."""
    heads = grid.values[column + 1 :, header]
    return bool(np.array_equal(heads[~np.isnan(heads)], grid.values[column, rows]))


def _key(name: str) -> str:
    return re.sub(r"[\W_]+", "", name).casefold()


def _square(grid: Grid, frame: _Frame, filled: Integers) -> Matrix | None:
    size = len(frame.rows)
    if size < 2 or size != len(frame.columns) or len(frame.heads) > size + 1:
        return None
    cells = np.ix_(frame.columns, frame.rows)
    values, kinds = grid.values[cells].T, grid.kinds[cells].T
    written = kinds & (NUMBER | TEXT) > 0
    lower = np.tri(size, dtype=bool)
    if size > 2 and np.array_equal(written, lower[::-1]) and (grid.separator == " " or (values[:, 0] == 1).all()):
        # An upper triangle that has slid to the left.
        slide = (np.arange(size)[:, None], (np.arange(size) - np.arange(size)[:, None]) % size)
        values, kinds, written = values[slide], kinds[slide], written[slide]
    agree = len(frame.heads) == size and list(map(_key, frame.heads)) == list(map(_key, frame.labels))
    is_lower, is_upper = np.array_equal(written, lower), np.array_equal(written, lower.T)
    labels, rows, offset = frame.labels, frame.rows, (0, 0)
    if (is_lower or is_upper) and not agree and _lacks_diagonal(grid, frame, values):
        offset = (1, 0) if is_lower else (0, 1)
        labels, rows = _with_empty_row(grid, frame, filled, is_lower)
        size += 1
    elif not (agree or ((is_lower or is_upper) and size > 2) or _is_symmetric(values)):
        return None
    names = _names(frame.heads, labels, size, offset)
    if names is None:
        return None
    square = Grid.blank(size, size)
    place = (slice(offset[1], offset[1] + len(values)), slice(offset[0], offset[0] + len(values)))
    square.values[place], square.kinds[place], square.separator = values.T, kinds.T, grid.separator
    down, across = np.nonzero(grid.kinds[cells].T & ~np.uint8(NUMBER | MISSING) if size < 200 else kinds == TEXT)
    square.words.add(across + offset[1], down + offset[0], grid.texts(frame.columns[across], frame.rows[down]))
    skipped = np.setdiff1d(filled, [*rows, -1 if frame.header is None else frame.header])
    header_row = 0 if frame.header is None else frame.header + 1
    return Matrix(square, names, names if labels else None, frame.corner, header_row, skipped)


def _is_symmetric(values: Floats) -> bool:
    if len(values) < 3 or np.isnan(values[~np.eye(len(values), dtype=bool)]).any():
        return False
    return bool(np.allclose(values / 2, values.T / 2, rtol=1e-6, atol=0, equal_nan=True))


def _lacks_diagonal(grid: Grid, frame: _Frame, values: Floats) -> bool:
    """Whether the edge of a triangle holds correlations, and not ones or variances."""
    if not (np.abs(values[~np.isnan(values)]) <= 1).all() or (np.diag(values) == 1).all():
        return False
    if len(frame.heads) > len(values):
        return True
    # With names on one side only and one for each row, the edge is a diagonal of small variances.
    return len(values) > 2 or bool(frame.heads and frame.labels and _shifted(frame))


def _shifted(frame: _Frame) -> bool:
    heads, labels = list(map(_key, frame.heads)), list(map(_key, frame.labels))
    return heads[1:] == labels[:-1] or heads[:-1] == labels[1:] or all(map(_NUMBERING.fullmatch, frame.heads))


def _with_empty_row(grid: Grid, frame: _Frame, filled: Integers, is_lower: bool) -> tuple[list[str], Integers]:
    """The labels and rows, with the first or last variable's, which holds no correlation and may not be printed."""
    beside = filled[filled < frame.rows[0]][-1:] if is_lower else filled[filled > frame.rows[-1]][:1]
    beside = beside[beside > (-1 if frame.header is None else frame.header)]
    if frame.label_column is None:
        return [], np.union1d(frame.rows, beside[grid.kinds_by_row()[beside] == MISSING])
    label = "".join(grid.texts(frame.label_column, beside))
    heads = frame.heads[:1] if is_lower else frame.heads[-1:]
    if (
        heads
        and not _NUMBERING.fullmatch(heads[0])
        and _key(heads[0]) != _key(label)
        and _key(heads[0]) not in map(_key, frame.labels)
    ):
        label, beside = heads[0], beside[:0]
    return [label, *frame.labels] if is_lower else [*frame.labels, label], np.union1d(frame.rows, beside)


def _names(heads: list[str], labels: list[str], size: int, offset: tuple[int, int]) -> list[str] | None:
    """The variables' names: those on top, unless they only number the rows or one is not printed."""
    numbered = all(map(_NUMBERING.fullmatch, heads))
    if labels and (numbered or len(heads) < size):
        prefixes = [_NUMBERING.match(label) for label in labels]
        if all(prefix and int(prefix[1]) == at + 1 for at, prefix in enumerate(prefixes)):
            labels = [_NUMBERING.sub("", label, count=1) or label for label in labels]
        return distinct_names(labels)
    if heads and len(heads) < size - sum(offset):
        return None
    return distinct_names(([""] * offset[1] * (size - len(heads)) + heads + [""] * size)[:size])
