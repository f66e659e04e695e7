"""A table as it was read, with what each column was taken for under its name."""

from PySide6.QtCore import QAbstractTableModel, QModelIndex, QPersistentModelIndex, Qt
from PySide6.QtGui import QColor
from PySide6.QtWidgets import QTableView

from pcadesk.model.dataset import Column, Dataset, Role, RowRole, cell_text
from pcadesk.views.fast_header import FastHeader
from pcadesk.views.style import current_theme

Index = QModelIndex | QPersistentModelIndex
Item = Qt.ItemDataRole
ROOT = QModelIndex()
FITTED_COLUMNS, FITTED_ROWS, WIDEST = 40, 30, 240
MISSING = "–"


def _taken_for(column: Column) -> str:
    if column.suggested is Role.LABEL:
        return "row labels"
    if not column.is_numeric:
        return "text"
    return "numbers" if column.suggested is Role.ANALYSED else "not analysed"


def _alignment(column: Column) -> Qt.AlignmentFlag:
    side = Qt.AlignmentFlag.AlignRight if column.is_numeric else Qt.AlignmentFlag.AlignLeft
    return side | Qt.AlignmentFlag.AlignVCenter


class _Model(QAbstractTableModel):
    dataset = Dataset.of()

    def rowCount(self, parent: Index = ROOT) -> int:
        return 0 if parent.isValid() else len(self.dataset)

    def columnCount(self, parent: Index = ROOT) -> int:
        return 0 if parent.isValid() else len(self.dataset.columns)

    def data(self, index: Index, role: int = Item.DisplayRole) -> object:
        column, row = self.dataset.columns[index.column()], index.row()
        if role == Item.DisplayRole:
            return cell_text(column.values[row]) or MISSING
        if role == Item.TextAlignmentRole:
            return _alignment(column)
        if role == Item.ForegroundRole and (
            self.dataset.row_roles[row] == RowRole.EXCLUDED or not cell_text(column.values[row])
        ):
            return QColor(current_theme().muted_text)
        return None

    def headerData(self, section: int, orientation: Qt.Orientation, role: int = Item.DisplayRole) -> object:
        if orientation == Qt.Orientation.Vertical:
            return str(section + 1) if role == Item.DisplayRole else None
        if section >= len(self.dataset.columns):
            return None
        column = self.dataset.columns[section]
        if role == Item.DisplayRole:
            return f"{column.name}\n{_taken_for(column)}"
        return _alignment(column) if role == Item.TextAlignmentRole else None


class PreviewTable(QTableView):
    def __init__(self) -> None:
        super().__init__()
        self.setAccessibleName("The table as read")
        self.setHorizontalHeader(FastHeader(Qt.Orientation.Horizontal, self))
        self.setVerticalHeader(FastHeader(Qt.Orientation.Vertical, self))
        self.horizontalHeader().setResizeContentsPrecision(FITTED_ROWS)
        self.verticalHeader().setDefaultSectionSize(self.fontMetrics().height() + 6)
        self.verticalHeader().setDefaultAlignment(Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter)
        self.setSelectionMode(QTableView.SelectionMode.SingleSelection)
        self.setHorizontalScrollMode(QTableView.ScrollMode.ScrollPerPixel)
        self.setCornerButtonEnabled(False)
        self.setTabKeyNavigation(False)
        self.setWordWrap(False)
        self._model = _Model(self)
        self.setModel(self._model)

    def show_dataset(self, dataset: Dataset) -> None:
        self._model.beginResetModel()
        self._model.dataset = dataset
        self._model.endResetModel()
        for index in range(min(len(dataset.columns), FITTED_COLUMNS)):
            self.resizeColumnToContents(index)
            self.setColumnWidth(index, min(self.columnWidth(index) + 10, WIDEST))
