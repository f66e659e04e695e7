"""Sorting the grid: a matter of the view, which changes neither the data nor any result."""

from collections import deque
from dataclasses import dataclass, replace

from PySide6.QtCore import QObject, Signal

from pcadesk.controllers.grid.worker import MAX_INLINE_EFFORT, Worker
from pcadesk.controllers.session import Session
from pcadesk.model.data.dataset import Column
from pcadesk.model.data.sorting import sorted_rows, updated_order
from pcadesk.model.options.declarations import Reading
from pcadesk.model.project import Project
from pcadesk.numerics.arrays import Integers

REMEMBERED = 8
SORTING_EFFORT = 50


@dataclass(frozen=True, eq=False)
class Sort:
    column: Column
    descending: bool
    reading: Reading
    """Known by identity: data that were read anew have other rows under the same numbers."""
    orders: deque[tuple[Integers, Integers]]
    """Row numbers with their order, the latest last, so that undo puts deleted rows back in their places."""


class RowOrder(QObject):
    """As in a spreadsheet, rows stay where a sort put them while they are edited."""

    changed = Signal()

    def __init__(self, session: Session, parent: QObject) -> None:
        super().__init__(parent)
        self._session, self._worker = session, Worker(session)
        self._sort: Sort | None = None

    @property
    def order(self) -> Integers | None:
        return self._sort.orders[-1][1] if self._sort else None

    @property
    def sorted_by(self) -> tuple[int, bool] | None:
        return (
            (self._session.project.dataset.columns.index(self._sort.column), self._sort.descending)
            if self._sort
            else None
        )

    def sort(self, index: int, descending: bool) -> None:
        project, before = self._session.project, self.order
        column = project.dataset.columns[index]

        def arrive(order: Integers) -> None:
            orders = deque([(project.dataset.numbers, order)], REMEMBERED)
            self._sort = Sort(column, descending, project.source.found, orders)
            self.follow(self._session.project)
            self.changed.emit()

        # The first sort of text has a library to load.
        effort = len(column.values) * SORTING_EFFORT + (0 if column.is_numeric else MAX_INLINE_EFFORT)
        self._worker.do(effort, lambda: sorted_rows(column, descending, before), arrive)

    def cycle(self, index: int) -> None:
        """Ascending, descending, then file order."""
        if self.sorted_by == (index, True):
            self.restore()
        else:
            self.sort(index, descending=self.sorted_by == (index, False))

    def restore(self) -> None:
        self._worker.runner.abandon()
        self._sort = None
        self.changed.emit()

    def follow(self, project: Project | None) -> None:
        """Brings the order up to date with an edit. It ends with its column."""
        sort, self._sort = self._sort, None
        if sort is None or project is None or project.source.found is not sort.reading:
            return
        dataset = project.dataset
        renamed = (column for column in dataset.columns if column.values is sort.column.values)
        if (column := dataset.by_name.get(sort.column.name) or next(renamed, None)) is None:
            return
        numbers, order = sort.orders[-1]
        if numbers is not dataset.numbers:
            known = next((each for each in sort.orders if each[0] is dataset.numbers), None)
            sort.orders.append(known or (dataset.numbers, updated_order(order, numbers, dataset.numbers)))
        self._sort = replace(sort, column=column)
