"""What is selected in the grid."""

import numpy as np
from PySide6.QtCore import QItemSelection, QItemSelectionModel, Qt
from PySide6.QtGui import QGuiApplication

from pcadesk.model.data.cells import Region
from pcadesk.numerics.arrays import Flags, Integers
from pcadesk.views.grid.model import GridModel

Select = QItemSelectionModel.SelectionFlag


class GridSelection:
    """Qt keeps the rectangles that the user draws. Rows chosen elsewhere, as by a lasso, are marked in an array
    instead, since half a million rectangles would take Qt minutes."""

    def __init__(self, model: GridModel, drawn: QItemSelectionModel) -> None:
        self._model, self._drawn = model, drawn
        self.marked: Flags | None = None
        """By position."""
        self._anchor, self._operation = 0, Select.Select

    def press_heading(self, section: int, is_row: bool, dragged: bool = False) -> None:
        """Selects whole rows or columns. Qt's own way of adding one with Ctrl asks about each of its cells."""
        modifiers = QGuiApplication.keyboardModifiers()
        if dragged or modifiers & Qt.KeyboardModifier.ShiftModifier:
            command = self._operation | Select.Current
        elif modifiers & Qt.KeyboardModifier.ControlModifier:
            self._anchor, self._operation, command = section, Select.Toggle, Select.Toggle
        else:
            self._anchor, self._operation, command = section, Select.Select, Select.ClearAndSelect
        model, (first, last) = self._model, sorted((self._anchor, section))
        if is_row:
            corners = model.index(first, 0), model.index(min(last, model.rowCount() - 1), model.columnCount() - 1)
        else:
            corners = model.index(0, first), model.index(model.rowCount() - 1, min(last, model.columnCount() - 1))
        self._drawn.select(QItemSelection(*corners), command)

    def mark(self, positions: Integers) -> None:
        self.marked = None
        if len(positions):
            self.marked = np.zeros(len(self._model.dataset), bool)
            self.marked[positions] = True

    def rectangles(self) -> list[tuple[range, range]]:
        """The rows and columns of each."""
        return [
            (range(each.top(), each.bottom() + 1), range(each.left(), each.right() + 1))
            for each in self._drawn.selection()  # type: ignore[attr-defined]
        ]

    def visible(self, rows: range, columns: range) -> Flags:
        """Which cells of a small part of the sheet are selected."""
        selected = np.zeros((len(rows), len(columns)), bool)
        for down, across in self.rectangles():
            selected[_overlap(down, rows), _overlap(across, columns)] = True
        if self.marked is not None:
            marks = self.marked[self._model.positions(rows.start, min(rows.stop, len(self.marked)))]
            selected[: len(marks)] |= marks[:, np.newaxis]
        return selected

    def rows(self) -> Integers:
        """The ascending positions of the selected rows. To select a column is not to choose its rows."""
        model = self._model
        chosen = np.zeros(len(model.dataset), bool) if self.marked is None else self.marked.copy()
        for down, across in self.rectangles():
            if len(down) < model.rowCount() or len(across) == model.columnCount():
                span = slice(down.start, down.stop)
                chosen[span if model.order is None or len(down) == model.rowCount() else model.order[span]] = True
        return np.flatnonzero(chosen)

    def columns(self) -> list[int]:
        """The selected columns of the data; the cursor's, if whole rows or nothing are selected."""
        parts = [across for _, across in self.rectangles() if len(across) < self._model.columnCount()]
        chosen = set().union(*parts) or {self._drawn.currentIndex().column()}
        return sorted(column for column in chosen if 0 <= column < len(self._model.dataset.columns))

    def regions(self) -> list[Region]:
        """The selected cells, else the cursor's. Whole rows and columns end with the data."""
        model, dataset = self._model, self._model.dataset
        regions = [
            Region(
                model.positions(down.start, len(dataset) if len(down) == model.rowCount() else down.stop),
                np.arange(across.start, len(dataset.columns) if len(across) == model.columnCount() else across.stop),
            )
            for down, across in self.rectangles()
        ]
        if self.marked is not None:
            rows = np.flatnonzero(self.marked) if model.order is None else model.order[self.marked[model.order]]
            regions.append(Region(rows, np.arange(len(dataset.columns))))
        row, column = self.corner()
        return [each for each in regions if each.size] or [Region(model.positions(row, row + 1), np.array([column]))]

    def corner(self) -> tuple[int, int]:
        """The row and column at which a paste starts."""
        cursor = self._drawn.currentIndex()
        corners = [(down.start, across.start) for down, across in self.rectangles()]
        return min(corners, default=(max(cursor.row(), 0), max(cursor.column(), 0)))


def _overlap(part: range, window: range) -> slice:
    return slice(max(part.start - window.start, 0), max(part.stop - window.start, 0))
