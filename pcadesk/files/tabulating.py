"""From a grid to a dataset: the one set of layout and number rules that every source goes through."""

from dataclasses import replace
from typing import Literal

import numpy as np

from pcadesk.errors import UserError
from pcadesk.files import missing
from pcadesk.files.cells import MISSING, NUMBER, TEXT
from pcadesk.files.grid import Grid
from pcadesk.files.headers import distinct_names
from pcadesk.files.layout import Layout, find_layout
from pcadesk.files.marks import settle_marks
from pcadesk.files.matrix_layout import find_matrix
from pcadesk.files.missing import quoted
from pcadesk.files.roles import can_label, find_identifiers
from pcadesk.files.totals import find_totals, label_texts
from pcadesk.model.dataset import Column, Dataset, Role, RowRole
from pcadesk.model.notices import Fix, Level, Notice
from pcadesk.model.options import Reading
from pcadesk.numerics.arrays import Cells, Flags, Integers
from pcadesk.phrases import listing

_LISTED = 5
_TRUTH = {"true": 1.0, "false": 0.0, "": np.nan}


def tabulate(grid: Grid, reading: Reading) -> tuple[Dataset, Reading, list[Notice]]:
    """The table, and `reading` with the header row and decimal mark that were used. The grid is used up."""
    header_row, notices = reading.header_row, []
    if reading.transpose:
        grid, header_row, notices = _transposed(grid, header_row)
    elif matrix := find_matrix(grid, header_row):
        decimal, doubts = settle_marks(matrix.grid, matrix.names, np.arange(matrix.grid.width), reading.decimal)
        doubts += missing.report_strays(matrix.grid, matrix.names, np.arange(matrix.grid.width), matrix.everywhere)
        return matrix.dataset(), _found(reading, matrix.header_row, decimal), [*doubts, *_skipped(grid, matrix.skipped)]
    layout = find_layout(grid, None if reading.transpose else header_row)
    header = layout.header
    headings = [""] * grid.width if header.row is None else grid.row_texts(header.row)
    units = list(grid.descriptions or ([""] * grid.width if header.units is None else grid.row_texts(header.units)))
    notices += _layout_notices(grid, layout, reading)
    misfits = np.searchsorted(layout.rows, layout.misfits)
    grid.keep(layout.rows)
    table = _Table(grid, headings, header.row is not None, reading)
    dataset = table.dataset(units, misfits)
    if not reading.transpose:
        header_row = 0 if header.row is None else header.row + 1
    ordered = sorted([*table.notices, *notices], key=lambda notice: notice.level is Level.INFO)
    return dataset, _found(reading, header_row, table.decimal), ordered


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


class _Table:
    """The rules for columns and rows, applied to a grid that holds nothing but data."""

    def __init__(self, grid: Grid, headings: list[str], has_header: bool, reading: Reading) -> None:
        self.grid, self.headings, self.has_header, self.reading = grid, headings, has_header, reading
        missing.erase_worded_codes(grid, reading.missing_code)
        self.seen = grid.kinds_by_column()
        self.kept = np.flatnonzero(self.seen & (NUMBER | TEXT))
        if not len(self.kept):
            raise UserError("It has no data: every cell is missing. Check the missing codes, or choose another file.")
        self.names = [""] * grid.width
        for column, name in zip(self.kept.tolist(), distinct_names(headings[at] for at in self.kept), strict=True):
            self.names[column] = name
        self.notices: list[Notice] = []
        self.numeric = self._numeric_columns()
        self.decimal, doubts = settle_marks(grid, self.names, self.numeric, reading.decimal)
        self.notices += doubts
        self.texts = {column: self._texts(column) for column in np.setdiff1d(self.kept, self.numeric).tolist()}

    def dataset(self, units: list[str], misfits: Integers) -> Dataset:
        grid, reading = self.grid, self.reading
        totals = find_totals(grid, self.numeric, self._labels())
        cases = ~totals
        cases[misfits] = False
        aside = find_identifiers(grid, self.headings, self.numeric, cases, self.has_header) + self._jottings()
        measured = np.setdiff1d(self.numeric, aside)
        missing.erase_numeric_codes(grid, measured, reading.missing_code, self.decimal)
        self.notices += missing.report_strays(grid, self.names, self.numeric, cases)
        if not reading.keep_codes:
            self.notices += missing.erase_nines(grid, self.names, measured, cases)
        label = self._label(~totals)
        self._report_rows(np.flatnonzero(totals), misfits)
        cells: dict[int, Cells] = dict(zip(range(grid.width), grid.values, strict=True)) | self.texts
        for column, texts in self.texts.items():
            if column != label and (truths := _truths(texts)) is not None:
                cells[column] = truths
                aside.append(column)
        self._report_columns(aside)
        roles = dict.fromkeys(measured.tolist(), Role.ANALYSED) | {label: Role.LABEL}
        columns = (
            Column(self.names[at], cells[at], roles.get(at, Role.IGNORED), units[at]) for at in self.kept.tolist()
        )
        roles_of_rows = np.where(cases, RowRole.ACTIVE, RowRole.EXCLUDED).astype(np.int8)
        return Dataset(tuple(columns), np.arange(1, grid.height + 1), roles_of_rows)

    def _numeric_columns(self) -> Integers:
        is_numeric = self.seen & NUMBER > 0
        is_numeric[0] &= not self.grid.labelled
        partly = []
        for column in np.flatnonzero(is_numeric & (self.seen & TEXT > 0)):
            kinds = self.grid.kinds[column]
            numbers, words = np.count_nonzero(kinds & NUMBER), np.count_nonzero(kinds == TEXT)
            is_numeric[column] = numbers > words
            if numbers <= words <= 4 * numbers:
                partly.append(self.names[column])
        if partly:
            text = f"Read as text, because no more than half the cells are numbers: {listing(partly)}."
            self.notices.append(Notice(text, columns=tuple(partly)))
        return np.flatnonzero(is_numeric)

    def _texts(self, column: int) -> Cells:
        """In a column of words, NA may be Namibia and None a treatment, so only the user's own codes are missing."""
        texts = self.grid.texts(column, np.arange(self.grid.height))
        if self.reading.missing_code:
            marked = np.flatnonzero(self.grid.kinds[column] == MISSING)
            texts[marked[np.isin(texts[marked], self.reading.missing_code)]] = ""
        return texts

    def _labels(self) -> list[Cells]:
        """Where the word “Total” may stand: in the first text columns, or in place of a row's number."""
        first = int(self.kept[0])
        strays = [label_texts(self.grid, first)] if first not in self.texts and self.seen[first] & TEXT else []
        return [*strays, *list(self.texts.values())[:3]]

    def _label(self, rows: Flags) -> int:
        if self.grid.labelled and 0 in self.texts:
            return 0
        return next((column for column, texts in self.texts.items() if can_label(texts[rows])), -1)

    def _jottings(self) -> list[int]:
        """Numbers beside the table, in a column that has no name and is mostly empty."""
        if not self.has_header:
            return []
        unnamed = (column for column in self.numeric.tolist() if not self.headings[column])
        return [column for column in unnamed if 2 * np.count_nonzero(self.grid.kinds[column]) < self.grid.height]

    def _report_rows(self, totals: Integers, misfits: Integers) -> None:
        for rows, template in [
            (totals, "Excluded as a total or summary of other rows: {}."),
            (
                misfits,
                "Excluded for having more or fewer cells than the other rows, so that values may be misplaced: {}.",
            ),
        ]:
            if len(rows):
                text = template.format(listing(map(self._row_name, rows[:_LISTED]), _LISTED, len(rows)))
                self.notices.append(Notice(text, rows=rows, fixes=(Fix("Include", includes_rows=True),)))

    def _row_name(self, row: int) -> str:
        words = self.grid.texts(np.flatnonzero(self.grid.kinds[:, row] == TEXT)[:2], row)
        return f"{quoted(' '.join(words))} (row {row + 1:,})" if len(words) else f"row {row + 1:,}"

    def _report_columns(self, aside: list[int]) -> None:
        if names := tuple(self.names[column] for column in sorted(set(aside))):
            text = f"Not analysed, since they seem to number, date or classify the rows: {listing(names)}."
            self.notices.append(Notice(text, Level.INFO, columns=names))
        empty = np.flatnonzero(self.seen & (NUMBER | TEXT) == 0)
        if named := [quoted(self.headings[column]) for column in empty if self.headings[column]]:
            self.notices.append(Notice(f"Skipped as empty columns: {listing(named)}.", Level.INFO))


def _truths(texts: Cells) -> Cells | None:
    """A column of TRUE and FALSE as ones and zeros, so that it can be chosen for analysis."""
    if any(text.lower() not in _TRUTH for text in texts[:20]):
        return None
    distinct = set(texts.tolist())
    if any(text.lower() not in _TRUTH for text in distinct):
        return None
    values = np.empty(len(texts))
    for text in distinct:
        values[texts == text] = _TRUTH[text.lower()]
    return values
