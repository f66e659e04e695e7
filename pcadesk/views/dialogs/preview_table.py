"""A table as it was read: the data grid, for looking only."""

from PySide6.QtGui import QKeyEvent, QPaintEvent
from PySide6.QtWidgets import QTableView, QWidget

from pcadesk.i18n import tr
from pcadesk.model.data.dataset import Dataset
from pcadesk.views.grid.column_widths import ColumnWidths
from pcadesk.views.grid.model import GridModel
from pcadesk.views.grid.table import GridTable
from pcadesk.views.results.table_model import ROOT, Index
from pcadesk.views.style import current_theme


class _Sheet(GridModel):
    """With no spare cells to type in."""

    def show_as_read(self, dataset: Dataset) -> None:
        self.beginResetModel()
        self.dataset, self.roles = dataset, {column.name: column.suggested for column in dataset.columns}
        self.endResetModel()

    def rowCount(self, parent: Index = ROOT) -> int:
        return 0 if parent.isValid() else len(self.dataset)

    def columnCount(self, parent: Index = ROOT) -> int:
        return 0 if parent.isValid() else len(self.dataset.columns)


class PreviewTable(GridTable):
    def __init__(self, parent: QWidget) -> None:
        self._sheet = _Sheet(parent)
        super().__init__(self._sheet, parent)
        self.setAccessibleName(tr("The table as read"))
        self.setFrameShape(self.Shape.StyledPanel)
        self.setEditTriggers(self.EditTrigger.NoEditTriggers)
        self.setTabKeyNavigation(False)
        self.setCornerButtonEnabled(False)
        # Or a heading would offer to sort.
        self.column_header.viewport().setMouseTracking(False)
        self.set_theme(current_theme())
        self._widths = ColumnWidths(self.column_header)
        self.show_dataset(Dataset.of())

    def show_dataset(self, dataset: Dataset) -> None:
        self.row_header.highest = len(dataset)
        self._sheet.show_as_read(dataset)
        for header in (self.row_header, self.column_header):
            header.setVisible(self._has_cells)
        self._widths.apply()
        self.updateGeometries()

    @property
    def _has_cells(self) -> bool:
        return bool(self.sheet.rowCount() and self.sheet.columnCount())

    def paintEvent(self, event: QPaintEvent) -> None:
        if self._has_cells:
            super().paintEvent(event)

    # Tab and Enter belong to the dialog.

    def focusNextPrevChild(self, forward: bool) -> bool:
        return QTableView.focusNextPrevChild(self, forward)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        QTableView.keyPressEvent(self, event)
