"""Excluding and including rows, and making them supplementary: by selection, or by a condition on a column."""

from collections.abc import Callable

import numpy as np

from pcadesk.controllers.grid.worker import Worker, effort_of
from pcadesk.controllers.session import Session
from pcadesk.errors import UserError
from pcadesk.model.data.dataset import RowRole
from pcadesk.model.data.search import rows_where
from pcadesk.model.edits.rows import with_row_role
from pcadesk.numerics.arrays import Integers
from pcadesk.phrases import counted
from pcadesk.views.dialogs.condition import ConditionDialog
from pcadesk.views.grid.data_grid import DataGrid

_LABELS = {
    RowRole.ACTIVE: "Include {}",
    RowRole.EXCLUDED: "Exclude {}",
    RowRole.SUPPLEMENTARY: "Make {} supplementary",
}


class RowChooser:
    def __init__(self, session: Session, grid: DataGrid, reveal: Callable[[Integers], None]) -> None:
        self._session, self._grid, self._reveal = session, grid, reveal
        self._worker = Worker(session)

    def assign(self, rows: Integers, role: RowRole) -> None:
        rows = rows[self._session.project.dataset.row_roles[rows] != role]
        if len(rows):
            label = _LABELS[role].format(counted(len(rows), "row"))
            self._session.edit(label, lambda project: with_row_role(project, rows, role))

    def include_all(self) -> None:
        self.assign(np.flatnonzero(self._session.project.dataset.row_roles), RowRole.ACTIVE)

    def ask_where(self) -> None:
        sheet, cursor = self._grid.sheet, self._grid.table.currentIndex()
        dataset, decimal = sheet.dataset, sheet.decimal
        dialog = ConditionDialog(dataset, min(max(cursor.column(), 0), len(dataset.columns) - 1), self._grid)

        def refuse(error: Exception) -> None:
            if not isinstance(error, UserError):
                raise error
            dialog.show_problem(str(error))

        def count() -> None:
            condition = dialog.condition
            effort = effort_of([dataset.column(condition.column)])
            self._worker.do(effort, lambda: rows_where(dataset, condition, decimal), dialog.show_rows, refuse)

        def act() -> None:
            if self._grid.sheet.dataset.numbers is not dataset.numbers:
                self._session.fail(UserError("The rows changed while the condition was being set. Set it again."))
            elif dialog.role is None:
                self._reveal(dialog.rows)
            else:
                self.assign(dialog.rows, dialog.role)

        dialog.condition_changed.connect(count)
        dialog.accepted.connect(act)
        dialog.finished.connect(self._worker.runner.abandon)
        count()
        dialog.open()
