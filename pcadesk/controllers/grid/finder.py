"""Searching the grid."""

import numpy as np
from PySide6.QtCore import QObject

from pcadesk.controllers.grid.worker import Worker, effort_of
from pcadesk.controllers.session import Session
from pcadesk.i18n import tr
from pcadesk.model.data.search import find
from pcadesk.numerics.arrays import Integers
from pcadesk.views.grid.data_grid import DataGrid


class GridFinder(QObject):
    def __init__(self, session: Session, grid: DataGrid) -> None:
        super().__init__(grid)
        self._grid, self._bar, self._worker = grid, grid.find_bar, Worker(session)
        self._matches: Integers | None = None
        self._latest: tuple[int, tuple[int, int]] | None = None
        """The match last shown, and the cell to which it took the cursor; a name has no cell of its own."""
        self._bar.stepped.connect(self._step)
        self._bar.closed.connect(self.forget)

    def forget(self) -> None:
        """For when the cells have changed or moved."""
        self._worker.runner.abandon()
        self._matches = self._latest = None
        self._bar.outcome.clear()

    def _step(self, direction: int) -> None:
        if direction and self._matches is not None:
            self._show(self._matches, direction)
            return
        self.forget()
        sheet, text = self._grid.sheet, self._bar.field.text().strip()
        dataset, order, decimal = sheet.dataset, sheet.order, sheet.decimal
        if text and dataset.columns:
            effort = effort_of(dataset.columns)
            self._worker.do(
                effort, lambda: find(dataset, order, text, decimal), lambda found: self._show(found, direction)
            )

    def _show(self, matches: Integers, direction: int) -> None:
        self._matches = matches
        if not len(matches):
            self._bar.outcome.setText(tr("Not found"))
            return
        table, width = self._grid.table, len(self._grid.sheet.dataset.columns)
        cursor = table.currentIndex().row(), table.currentIndex().column()
        if not direction:
            index = 0
        elif self._latest and self._latest[1] == cursor:
            index = self._latest[0] + direction
        else:
            here = cursor[0] * width + min(cursor[1], width - 1)
            index = int(
                np.searchsorted(matches, here, "right") if direction > 0 else np.searchsorted(matches, here) - 1
            )
        index %= len(matches)
        row, column = divmod(int(matches[index]), width)
        table.go_to(max(row, 0), column, height=self._grid.sheet.rowCount() if row < 0 else 1)
        self._latest = index, (max(row, 0), column)
        self._bar.outcome.setText(tr("{number} of {total}", number=index + 1, total=len(matches)))
