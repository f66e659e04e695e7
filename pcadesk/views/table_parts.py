"""The parts of a table view. All but the editor leave their painting to it."""

from collections.abc import Callable

from PySide6.QtCore import QRect, QSize, Qt
from PySide6.QtGui import QFocusEvent, QKeyEvent, QPainter, QPaintEvent
from PySide6.QtWidgets import QHeaderView, QLineEdit, QStyledItemDelegate, QStyleOptionViewItem, QWidget

from pcadesk.views.fast_header import FastHeader
from pcadesk.views.style import current_theme
from pcadesk.views.table_model import Index


class PaintedHeader(FastHeader):
    def __init__(
        self, orientation: Qt.Orientation, parent: QWidget, paint: Callable[[QPainter, QRect, int], None]
    ) -> None:
        super().__init__(orientation, parent)
        self._paint = paint
        self.setSectionsClickable(True)
        self.setSectionResizeMode(QHeaderView.ResizeMode.Fixed)

    def sizeHint(self) -> QSize:
        """The view sets its size; Qt would measure hundreds of sections."""
        return self.minimumSize()

    def paintSection(self, painter: QPainter, rect: QRect, section: int) -> None:
        self._paint(painter, rect, section)


class PaintedCells(QStyledItemDelegate):
    def __init__(self, parent: QWidget, paint: Callable[[QPainter, QStyleOptionViewItem, Index], None]) -> None:
        super().__init__(parent)
        self._paint = paint

    def paint(self, painter: QPainter, option: QStyleOptionViewItem, index: Index) -> None:
        self._paint(painter, option, index)


class PaintedCorner(QWidget):
    def __init__(self, parent: QWidget, paint: Callable[[QPainter, QRect], None]) -> None:
        super().__init__(parent)
        self._paint = paint

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            painter.fillRect(self.rect(), current_theme().background)
            self._paint(painter, self.rect())


class NameEditor(QLineEdit):
    """Lies over a heading until Enter, Escape or a click elsewhere."""

    def __init__(self, name: str, table: QWidget, accept: Callable[[str], object]) -> None:
        super().__init__(name, table, maxLength=60)
        self.setAccessibleName("Component name")
        self._name, self._table, self._accept = name, table, accept
        self.selectAll()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() == Qt.Key.Key_Escape:
            self.setText(self._name)
        if event.key() in (Qt.Key.Key_Escape, Qt.Key.Key_Return, Qt.Key.Key_Enter):
            self._table.setFocus()
            self._finish()
        else:
            super().keyPressEvent(event)
            event.accept()

    def focusOutEvent(self, event: QFocusEvent) -> None:
        super().focusOutEvent(event)
        if event.reason() != Qt.FocusReason.PopupFocusReason:
            self._finish()

    def _finish(self) -> None:
        name, self._name = self._name, self.text()
        self.hide()
        self.deleteLater()
        if self.text() != name:
            self._accept(self.text())
