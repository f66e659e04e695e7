"""The parts of a table view, which leave their painting to it."""

from collections.abc import Callable

from PySide6.QtCore import QRect, QSize, Qt
from PySide6.QtGui import QPainter, QPaintEvent
from PySide6.QtWidgets import QHeaderView, QStyledItemDelegate, QStyleOptionViewItem, QWidget

from pcadesk.views.results.table_model import Index
from pcadesk.views.style import current_theme


class PaintedHeader(QHeaderView):
    def __init__(
        self, orientation: Qt.Orientation, parent: QWidget, paint: Callable[[QPainter, QRect, int], None]
    ) -> None:
        super().__init__(orientation, parent)
        self._paint = paint
        self.setSectionsClickable(True)
        self.setHighlightSections(False)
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
