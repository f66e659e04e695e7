"""Typing into cells, and adding, deleting, naming and converting rows and columns."""

from collections.abc import Callable
from functools import partial

import numpy as np

from pcadesk.controllers.grid.worker import TEXT_EFFORT, Edit, Editor, effort_of, writing_effort
from pcadesk.controllers.session import Session
from pcadesk.i18n import N_, tr, trn
from pcadesk.model.data.cells import Region
from pcadesk.model.data.dataset import Column
from pcadesk.model.edits import table
from pcadesk.model.project import Project
from pcadesk.views.grid.data_grid import DataGrid

TAKE_NAMES = N_("Use row as column names")


class GridEditing:
    def __init__(self, session: Session, grid: DataGrid, editor: Editor) -> None:
        self._session, self._make = session, editor.make
        self._sheet, self._table = grid.sheet, grid.table

    def enter(self, position: int, column: int, text: str) -> None:
        decimal = self._sheet.decimal
        looked_named = bool(self._session.project.steps) or table.has_typed_names(self._sheet.dataset, decimal)
        is_spare = column >= len(self._sheet.dataset.columns)
        then = partial(self._follow_new_column, len(self._sheet.dataset.columns)) if is_spare else lambda: None
        self._write([Region(np.array([position]), np.array([column]))], text, tr("Edit cell"), then)
        # An undo step of its own, and taken only once, so that the user can refuse it.
        if not looked_named and table.has_typed_names(self._sheet.dataset, decimal):
            self._rearrange(tr(TAKE_NAMES), lambda project: table.names_from_first_row(project, decimal))
            self._table.go_to(0, column)
            self._session.informed.emit(tr("The first row was taken for the columns’ names. Undo puts it back."))

    def blank(self, regions: list[Region], label: str) -> None:
        inside = (region.within(self._sheet.dataset) for region in regions)
        self._write([region for region in inside if region.size], "", label)

    def insert_rows(self) -> None:
        """As many as are selected, above them. While the rows are sorted, new ones go at the end."""
        dataset, row = self._session.project.source.dataset, self._table.selection.corner()[0]
        how_many = max(len(self._session.selection), 1)
        position = min(row, len(dataset)) if self._sheet.order is None else len(dataset)
        column = self._table.cursor_cell[1]
        self._rearrange(
            trn("Insert {count} row", "Insert {count} rows", how_many),
            lambda project: table.insert_rows(project, position, how_many),
            then=lambda: self._table.go_to(position, column, how_many),
        )

    def delete_rows(self) -> None:
        rows, decimal = self._session.selection, self._sheet.decimal
        self._rearrange(
            trn("Delete {count} row", "Delete {count} rows", len(rows)),
            lambda project: table.delete_rows(project, rows, decimal),
        )

    def take_names(self, row: int) -> None:
        decimal = self._sheet.decimal
        self._rearrange(tr(TAKE_NAMES), lambda project: table.names_from_row(project, row, decimal))

    def insert_column(self) -> None:
        row, column = self._table.cursor_cell
        index = min(column, len(self._session.project.source.dataset.columns))
        self._make(
            Edit(
                tr("Insert column"),
                lambda project: table.insert_columns(project, index, 1),
                moves=True,
                then=lambda: self._table.go_to(row, index),
            )
        )

    def delete_columns(self) -> None:
        indices, row = self._table.selection.columns(), self._table.cursor_cell[0]
        self._make(
            Edit(
                trn("Delete {count} column", "Delete {count} columns", len(indices)),
                lambda project: table.delete_columns(project, indices),
                moves=True,
                then=lambda: self._table.go_to(min(row, len(self._sheet.dataset)), indices[0]),
            )
        )

    def rename(self, index: int, name: str) -> None:
        self._make(Edit(tr("Rename column"), lambda project: table.rename_column(project, index, name)))

    def convert(self, label: str, convert: Callable[[Column, str], Column]) -> None:
        indices, decimal = self._table.selection.columns(), self._sheet.decimal

        def change(project: Project) -> Project:
            return table.convert_columns(project, indices, lambda column: convert(column, decimal))

        self._make(Edit(label, change, len(indices) * len(self._sheet.dataset) * TEXT_EFFORT))

    def _follow_new_column(self, width: int) -> None:
        """A typed column goes before those that the steps make, and the cursor goes with it."""
        last = len(self._session.project.source.dataset.columns) - 1
        if last + 1 < len(self._sheet.dataset.columns) > width:
            self._table.go_to(self._table.cursor_cell[0], last)

    def _write(self, regions: list[Region], text: str, label: str, then: Callable[[], object] = lambda: None) -> None:
        decimal, effort = self._sheet.decimal, writing_effort(self._sheet.dataset, regions)
        self._make(
            Edit(
                label,
                lambda project: table.with_text(project, regions, text, decimal),
                effort,
                then=then,
                if_refused=self._table.hold_cursor,
            )
        )

    def _rearrange(
        self, label: str, change: Callable[[Project], Project], then: Callable[[], object] = lambda: None
    ) -> None:
        self._make(Edit(label, change, effort_of(self._sheet.dataset.columns), moves=True, then=then))
