"""The rules for the columns and rows of a table of cases: which are numbers, labels, totals or strays."""

import numpy as np

from pcadesk.errors import UserError
from pcadesk.files.grid.cells import MISSING, NUMBER, TEXT
from pcadesk.files.grid.grid import Grid, batches
from pcadesk.files.layout import missing
from pcadesk.files.layout.decimal_marks import settle_marks
from pcadesk.files.layout.missing import quoted
from pcadesk.files.layout.names import distinct_names
from pcadesk.files.layout.roles import can_label, find_identifiers
from pcadesk.files.layout.totals import find_totals, label_texts
from pcadesk.files.layout.units import detach_unit
from pcadesk.i18n import listing
from pcadesk.model.data.dataset import Column, Dataset, Role, RowRole
from pcadesk.model.notices import INCLUDE, Level, Notice
from pcadesk.model.options.declarations import Reading
from pcadesk.numerics.arrays import Cells, Flags, Integers

_LISTED = 5
_TRUTH = {"true": 1.0, "false": 0.0, "": np.nan}


class DataTable:
    """The rules for columns and rows, applied to a grid that holds nothing but data."""

    def __init__(self, grid: Grid, headings: list[str], units: list[str], reading: Reading) -> None:
        self.grid, self.headings, self.units, self.reading = grid, headings, units, reading
        missing.erase_worded_codes(grid, reading.missing_code)
        for column in np.flatnonzero(grid.kinds_by_column() & TEXT).tolist():
            units[column] = detach_unit(grid, column) or units[column]
        self.seen = grid.kinds_by_column()
        self.kept = np.flatnonzero(self.seen & (NUMBER | TEXT))
        if not len(self.kept):
            raise UserError("It has no data: every cell is missing. Check the missing codes, or choose another file.")
        self.names = [""] * grid.width
        kept = self.kept.tolist()
        given = [headings[at] for at in kept]
        if any(given) and not given[0] and "Row" not in given and (grid.labelled or self.seen[kept[0]] & TEXT):
            given[0] = "Row"
        for column, name in zip(kept, distinct_names(given), strict=True):
            self.names[column] = name
        self.notices: list[Notice] = []
        self.numeric = self._numeric_columns()
        self.decimal, doubts = settle_marks(grid, self.names, self.numeric, reading.decimal)
        self.notices += doubts
        self.texts = {
            column: self._texts(column) for column in np.setdiff1d(self.kept, self.numeric, assume_unique=True).tolist()
        }

    def dataset(self, misfits: Integers) -> Dataset:
        grid, reading = self.grid, self.reading
        totals = find_totals(grid, self.numeric, self._labels())
        cases = ~totals
        cases[misfits] = False
        identifiers, jottings = find_identifiers(grid, self.headings, self.numeric, cases), self._jottings()
        measured = np.setdiff1d(self.numeric, identifiers + jottings, assume_unique=True)
        missing.erase_numeric_codes(grid, measured, reading.missing_code, self.decimal)
        self.notices += missing.report_strays(grid, self.names, self.numeric, cases)
        if not reading.keep_codes:
            self.notices += missing.erase_nines(grid, self.names, measured, cases, reading.missing_code)
        self._report_rows(np.flatnonzero(totals), misfits)

        label = self._label(~totals)
        truths = {at: ones for at, texts in self.texts.items() if at != label and (ones := _truths(texts)) is not None}
        self._report_columns([*identifiers, *truths], jottings)
        cells: dict[int, Cells] = dict(enumerate(grid.values)) | self.texts | truths
        roles = dict.fromkeys(measured.tolist(), Role.ANALYSED) | {label: Role.LABEL}
        columns = [
            Column(self.names[at], cells[at], roles.get(at, Role.IGNORED), self.units[at]) for at in self.kept.tolist()
        ]
        row_roles = np.where(cases, np.int8(RowRole.ACTIVE), np.int8(RowRole.EXCLUDED))
        return Dataset(tuple(columns), np.arange(1, grid.height + 1), row_roles)

    def _numeric_columns(self) -> Integers:
        is_numeric = self.seen & NUMBER > 0
        is_numeric[0] &= not self.grid.labelled
        partly = []
        for column in np.flatnonzero(is_numeric & (self.seen & TEXT > 0)):
            kinds = self.grid.kinds[column]
            numbers, words = np.count_nonzero(kinds & NUMBER), np.count_nonzero(kinds == TEXT)
            is_numeric[column] = numbers > words
            if numbers <= words <= 4 * numbers and column != self.kept[0]:
                partly.append(self.names[column])
        if partly:
            text = f"Read as text, because no more than half the cells are numbers: {listing(partly)}."
            self.notices.append(Notice(text, columns=tuple(partly)))
        return np.flatnonzero(is_numeric)

    def _texts(self, column: int) -> Cells:
        """In a column of words, NA may be Namibia and None a treatment, so only the user's own codes are missing."""
        texts = np.empty(self.grid.height, object)
        for part in batches(len(texts)):
            texts[part] = self.grid.texts(column, np.arange(part.start, part.stop))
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
        if not any(self.headings):
            return []
        unnamed = (column for column in self.numeric.tolist() if not self.headings[column])
        return [column for column in unnamed if 2 * np.count_nonzero(self.grid.kinds[column]) < self.grid.height]

    def _report_rows(self, totals: Integers, misfits: Integers) -> None:
        for rows, template in [
            (totals, "Excluded as a total or summary of other rows: {}."),
            (
                misfits,
                "Excluded, since with too many or too few cells the values may be misplaced: {}.",
            ),
        ]:
            if len(rows):
                text = template.format(listing(map(self._row_name, rows[:_LISTED]), _LISTED, len(rows)))
                self.notices.append(Notice(text, rows=rows + 1, fixes=(INCLUDE,)))

    def _row_name(self, row: int) -> str:
        words = self.grid.texts(np.flatnonzero(self.grid.kinds[:, row] == TEXT)[:2], row)
        return f"{quoted(' '.join(words))} (row {row + 1:,})" if len(words) else f"row {row + 1:,}"

    def _report_columns(self, identifiers: list[int], jottings: list[int]) -> None:
        for columns, template in [
            (identifiers, "Not analysed, as a counter, ID, date or category: {}."),
            (jottings, "Not analysed, having no name and few values: {}."),
        ]:
            if names := tuple(self.names[column] for column in sorted(columns)):
                self.notices.append(Notice(template.format(listing(names)), Level.INFO, columns=names))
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
