"""The grid's headings: row numbers, and column names with their roles."""

from PySide6.QtCore import QEvent, QPoint, QRect, QSize, Qt, Signal
from PySide6.QtGui import QFontMetrics, QMouseEvent, QPainter, QPaintEvent, QPen
from PySide6.QtWidgets import QHeaderView, QWidget

from pcadesk.model.data.dataset import Column, Role, RowRole
from pcadesk.views.grid.colours import PADDING, GridStyle
from pcadesk.views.grid.model import GridModel
from pcadesk.views.grid.painter import Sections

ARROW_WIDTH = 14
GRIP = 5
"""The edge of a heading by which its column is resized."""
_MIDDLE = Qt.AlignmentFlag.AlignVCenter | Qt.TextFlag.TextSingleLine


class GridHeader(QHeaderView):
    """Painted without regard to the selection: to learn whether a column is selected, Qt asks about each row."""

    def __init__(self, orientation: Qt.Orientation, sheet: GridModel, inks: GridStyle, parent: QWidget) -> None:
        super().__init__(orientation, parent)
        self.sheet, self.inks = sheet, inks
        self.setSectionsClickable(True)
        self.setHighlightSections(False)
        self.setContextMenuPolicy(Qt.ContextMenuPolicy.CustomContextMenu)

    @property
    def row_height(self) -> int:
        return QFontMetrics(self.inks.font).height() + 5


class RowHeader(GridHeader):
    def __init__(self, sheet: GridModel, inks: GridStyle, parent: QWidget) -> None:
        super().__init__(Qt.Orientation.Vertical, sheet, inks, parent)
        self.setSectionResizeMode(self.ResizeMode.Fixed)
        self.setMinimumSectionSize(1)
        self.setDefaultSectionSize(self.row_height)
        self.highest = 0
        """The highest row number, which decides the width."""

    def sizeHint(self) -> QSize:
        return QSize(QFontMetrics(self.inks.font).horizontalAdvance(f"{self.highest:03}") + 3 * PADDING, 0)

    def paintEvent(self, event: QPaintEvent) -> None:
        inks, sheet, width = self.inks, self.sheet, self.width()
        rows = Sections(self, self.height())
        with QPainter(self.viewport()) as painter:
            painter.fillRect(self.rect(), inks.header)
            painter.fillRect(width - 1, 0, 1, self.height(), inks.rule)
            for row, (top, height) in zip(rows.indices, rows.spans, strict=True):
                role = sheet.row_role(row)
                painter.fillRect(0, top + height - 1, width - 1, 1, inks.line)
                if role is not RowRole.ACTIVE:
                    painter.fillRect(0, top, 3, height - 1, inks.row_pens[role])
                painter.setFont(inks.row_fonts[role])
                painter.setPen(inks.muted if role is RowRole.ACTIVE else inks.row_pens[role])
                number = sheet.headerData(row, Qt.Orientation.Vertical)
                painter.drawText(0, top, width - PADDING, height - 1, _MIDDLE | Qt.AlignmentFlag.AlignRight, number)


class ColumnHeader(GridHeader):
    """A click selects the column, as in a spreadsheet; a click on the arrow beside its name sorts by it."""

    arrow_clicked = Signal(int)

    def __init__(self, sheet: GridModel, inks: GridStyle, parent: QWidget) -> None:
        super().__init__(Qt.Orientation.Horizontal, sheet, inks, parent)
        self.sorted_by: tuple[int, bool] | None = None
        """The column, and whether it is descending."""
        self._hovered = -1

    def sizeHint(self) -> QSize:
        return QSize(0, self.row_height + 3)

    def heading_width(self, column: Column) -> int:
        tag = self.sheet.tag(column.name)
        tag_width = QFontMetrics(self.inks.tag_font).horizontalAdvance(tag) + PADDING if tag else 0
        return QFontMetrics(self.inks.font).horizontalAdvance(column.name) + tag_width + 2 * PADDING + ARROW_WIDTH + 2

    def paintEvent(self, event: QPaintEvent) -> None:
        columns = Sections(self, self.width())
        with QPainter(self.viewport()) as painter:
            painter.fillRect(self.rect(), self.inks.header)
            painter.fillRect(0, self.height() - 1, self.width(), 1, self.inks.rule)
            for index, (left, width) in zip(columns.indices, columns.spans, strict=True):
                painter.fillRect(left + width - 1, 0, 1, self.height(), self.inks.rule)
                if index < len(self.sheet.dataset.columns):
                    self._paint_heading(painter, index, QRect(left, 0, width - 1, self.height()))

    def mousePressEvent(self, event: QMouseEvent) -> None:
        if not self._pressed_arrow(event):
            super().mousePressEvent(event)

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        if not self._pressed_arrow(event):
            super().mouseDoubleClickEvent(event)

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        self._hover(self.logicalIndexAt(event.position().toPoint()))
        super().mouseMoveEvent(event)

    def leaveEvent(self, event: QEvent) -> None:
        self._hover(-1)
        super().leaveEvent(event)

    def _hover(self, column: int) -> None:
        if column != self._hovered:
            self._hovered = column
            self.viewport().update()

    def _pressed_arrow(self, event: QMouseEvent) -> bool:
        point = event.position().toPoint()
        index = self.logicalIndexAt(point)
        if event.button() != Qt.MouseButton.LeftButton or not 0 <= index < len(self.sheet.dataset.columns):
            return False
        if pressed := self._arrow_box(index).contains(point):
            self.arrow_clicked.emit(index)
        return pressed

    def _arrow_box(self, index: int) -> QRect:
        """On the side that the name leaves free."""
        is_numeric = self.sheet.dataset.columns[index].is_numeric
        offset = GRIP if is_numeric else self.sectionSize(index) - GRIP - ARROW_WIDTH
        return QRect(self.sectionViewportPosition(index) + offset, 0, ARROW_WIDTH, self.height())

    def _paint_heading(self, painter: QPainter, index: int, rect: QRect) -> None:
        inks, column = self.inks, self.sheet.dataset.columns[index]
        role = self.sheet.roles[column.name]
        if role is Role.ANALYSED:
            painter.fillRect(rect.left(), rect.height() - 2, rect.width(), 2, inks.accent)
        sorted_by, descending = self.sorted_by or (-1, False)
        room = rect.adjusted(PADDING, 0, 1 - PADDING, -2)
        if index in (sorted_by, self._hovered):
            room.adjust(*((ARROW_WIDTH, 0, 0, 0) if column.is_numeric else (0, 0, -ARROW_WIDTH, 0)))
            pen = QPen(inks.accent if index == sorted_by else inks.muted, 1.5)
            _paint_arrow(painter, pen, self._arrow_box(index).center(), index == sorted_by and descending)
        _paint_name(painter, inks, column, role, self.sheet.tag(column.name), room)


def _paint_name(painter: QPainter, inks: GridStyle, column: Column, role: Role, tag: str, room: QRect) -> None:
    """Aligned as the cells are. The tag gives way before the name does."""
    metrics, tag_metrics, elide = QFontMetrics(inks.font), QFontMetrics(inks.tag_font), Qt.TextElideMode.ElideRight
    name = metrics.elidedText(" ".join(column.name.split()), elide, room.width())
    name_width = metrics.horizontalAdvance(name)
    tag = tag_metrics.elidedText(tag, elide, room.width() - name_width - PADDING)
    width = name_width + (tag_metrics.horizontalAdvance(tag) + PADDING if tag else 0)
    left = room.right() + 1 - width if column.is_numeric else room.left()
    baseline = (room.height() - metrics.height() + 1) // 2 + metrics.ascent()
    painter.setFont(inks.font)
    painter.setPen(inks.muted if role is Role.IGNORED else inks.text)
    painter.drawText(left, baseline, name)
    painter.setFont(inks.tag_font)
    painter.setPen(inks.muted if role is Role.IGNORED else inks.accent)
    painter.drawText(left + name_width + PADDING, baseline, tag)


def _paint_arrow(painter: QPainter, pen: QPen, centre: QPoint, down: bool) -> None:
    reach = QPoint(0, 4 if down else -4)
    painter.save()
    painter.setRenderHint(QPainter.RenderHint.Antialiasing)
    painter.translate(0.5, 0.5)
    painter.setPen(pen)
    painter.drawLine(centre - reach, centre + reach)
    painter.drawPolyline([centre + QPoint(-4, 0), centre + reach, centre + QPoint(4, 0)])
    painter.restore()
