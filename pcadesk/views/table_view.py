"""A result table on screen, and what the pointer and keyboard do to it."""

from collections.abc import Callable

import numpy as np
from PySide6.QtCore import QModelIndex, QPoint, QRect, QSignalBlocker, QSize, Qt
from PySide6.QtGui import QColor, QFocusEvent, QKeyEvent, QMouseEvent, QPainter, QPaintEvent, QResizeEvent
from PySide6.QtWidgets import (
    QHeaderView,
    QLineEdit,
    QMenu,
    QStyle,
    QStyledItemDelegate,
    QStyleOptionViewItem,
    QTableView,
    QWidget,
)

from pcadesk.numerics.arrays import Flags, Integers
from pcadesk.plotting.theme import Theme
from pcadesk.report.table import ComponentRef, Table
from pcadesk.views.fast_header import FastHeader
from pcadesk.views.intents import Intents
from pcadesk.views.style import current_theme, icon
from pcadesk.views.table_model import Index, TableModel
from pcadesk.views.table_type import Measures, Typesetter
from pcadesk.views.widgets import literal

MOST_SLACK_PER_COLUMN = 56
ROW_PADDING = 6
SELECTED, FOCUSED = QStyle.StateFlag.State_Selected, QStyle.StateFlag.State_HasFocus
PRESSING_KEYS = (Qt.Key.Key_Space, Qt.Key.Key_Return, Qt.Key.Key_Enter)


class TableView(QTableView):
    """The rows' names are its vertical header, so they stay in sight. Without `intents` it can only be read."""

    def __init__(self, intents: Intents | None) -> None:
        super().__init__(showGrid=False, cornerButtonEnabled=False)
        self.setObjectName("result")
        self.setTabKeyNavigation(False)
        self._intents = intents
        self.cells = TableModel(self)
        self._type = Typesetter(self.cells, self.font(), current_theme())
        self._measures = Measures(0, [], 1)
        self._linked: Flags = np.zeros(0, bool)
        """By stored row: those that are selected in the session."""
        self._corner = _Corner(self, lambda painter, rect: self._type.paint_heading(painter, rect, None))
        self.setHorizontalHeader(_Header(Qt.Orientation.Horizontal, self, self._paint_heading))
        self.setVerticalHeader(_Header(Qt.Orientation.Vertical, self, self._paint_name))
        self.verticalHeader().setMinimumSectionSize(1)
        self.verticalHeader().setDefaultSectionSize(self._type.line_height + ROW_PADDING)
        self.setItemDelegate(_Delegate(self, self._paint_cell))
        self.setModel(self.cells)
        self.setHorizontalScrollMode(QTableView.ScrollMode.ScrollPerPixel)
        self.setMouseTracking(True)
        self.clicked.connect(self._press)
        self.horizontalHeader().sectionClicked.connect(self._offer_component_menu)
        self.selectionModel().selectionChanged.connect(self._tell_selection)

    @property
    def place(self) -> QPoint:
        """How far it is scrolled."""
        return QPoint(self.horizontalScrollBar().value(), self.verticalScrollBar().value())

    @property
    def has_selection(self) -> bool:
        return self.selectionModel().hasSelection() or bool(self._linked.any())

    def return_to(self, place: QPoint) -> None:
        """For another table than the last: rows that are selected elsewhere stay in sight instead."""
        self._drop_own_selection()
        self.horizontalScrollBar().setValue(place.x())
        if not self._linked.any():
            self.verticalScrollBar().setValue(place.y())

    def show_table(self, table: Table) -> None:
        same_rows = (len(table), table.corner) == (len(self.cells.table), self.cells.table.corner)
        top, same_order = self.verticalScrollBar().value(), np.array_equal(table.order, self.cells.table.order)  # type: ignore[arg-type]
        if not self.cells.show_table(table):
            self.scrollToTop()
        elif not same_order:
            self._drop_own_selection()
        if not table.row_wise or len(self._linked) != len(table):
            self._linked = np.zeros(len(table), bool)
        self._measures = measures = self._type.measure()
        self.verticalHeader().setFixedWidth(measures.names)
        self.horizontalHeader().setFixedHeight(measures.heading_lines * self._type.line_height + 10)
        self._fit()
        if same_rows:
            self.verticalScrollBar().setValue(top)
        self.setAccessibleName(table.title)
        self.setAccessibleDescription(table.note)
        self._repaint()

    def set_theme(self, theme: Theme) -> None:
        self._type.theme = theme
        self._repaint()

    def set_selection(self, rows: Integers) -> None:
        """Highlights these positions in the dataset. Held as a mask, since a lasso can make a million ranges."""
        table = self.cells.table
        linked = np.zeros(len(table), bool)
        linked[rows[rows < len(table)]] = True
        if not table.row_wise or np.array_equal(linked, self._linked):
            return
        self._linked = linked
        self._drop_own_selection()
        if linked.any():
            first = int(np.argmax(linked if table.order is None else linked[table.order]))
            self.scrollTo(self.cells.index(first, max(0, self.columnAt(1))))
        self._repaint()

    def selected_block(self) -> Table | None:
        """The selected cells, or else the highlighted rows, as a table."""
        rows, sections = self._selected()
        if not len(rows):
            order = self.cells.table.order
            rows = np.flatnonzero(self._linked) if order is None else order[self._linked[order]]
            sections = np.arange(len(self.cells.columns))
        return self.cells.block(rows, sections) if len(rows) else None

    def add_component_actions(self, menu: QMenu, section: int) -> None:
        if (component := self._component(section)) and (intents := self._intents):
            name = literal(self.cells.heading(section))
            menu.addAction(icon("mdi6.pencil-outline"), f"&Name {name}…", lambda: self.edit_name(section))
            menu.addAction(
                icon("mdi6.plus-minus-variant"),
                f"&Flip the sign of {name}",
                lambda: intents.component_flipped.emit(component),
            )

    def edit_name(self, section: int) -> None:
        header, component, intents = self.horizontalHeader(), self._component(section), self._intents
        if not component or not intents:
            return
        editor = _NameEditor(
            self.cells.heading(section), self, lambda name: intents.component_named.emit(component, name)
        )
        width = max(self.columnWidth(section), 140)
        left = min(header.x() + header.sectionViewportPosition(section), self.width() - width)
        editor.setGeometry(max(0, left), 0, width, header.height())
        editor.show()
        editor.setFocus()

    def sizeHint(self) -> QSize:
        return QSize(self._natural_width(), self.maximumHeight())

    def minimumSizeHint(self) -> QSize:
        return QSize(120, 60)

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        self._fit()

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        offers = self._intents and self.cells.fix(self.indexAt(event.position().toPoint()))
        self.viewport().setCursor(Qt.CursorShape.PointingHandCursor if offers else Qt.CursorShape.ArrowCursor)
        super().mouseMoveEvent(event)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        current = self.currentIndex()
        if event.key() in PRESSING_KEYS and None in self.cells.columns:
            self._press(current.siblingAtColumn(self.cells.columns.index(None)))
        elif event.key() == Qt.Key.Key_F2 and current.isValid():
            self._offer_component_menu(current.column())
        elif event.key() == Qt.Key.Key_Escape and self.has_selection:
            self._drop_own_selection()
            self._tell_selection()
        else:
            super().keyPressEvent(event)

    def keyboardSearch(self, search: str) -> None:
        """Qt's would spell out every row."""

    def sizeHintForColumn(self, column: int) -> int:
        return self._measures.columns[min(column, len(self._measures.columns) - 1)]

    def _natural_width(self) -> int:
        widths, count = self._measures.columns, len(self.cells.columns)
        return self._measures.names + (sum(widths) if len(widths) == count else widths[0] * count)

    def _fit(self) -> None:
        """Spreads the columns over spare room, but not so far that the eye loses the row."""
        header, widths, count = self.horizontalHeader(), self._measures.columns, len(self.cells.columns)
        bar, natural = self.verticalScrollBar().sizeHint().width(), self._natural_width()
        height = header.height() + len(self.cells.table) * self.verticalHeader().defaultSectionSize() + 1
        room = self.width() - (bar if height > self.height() else 0)
        slack = max(0, min((room - natural) // max(count, 1), MOST_SLACK_PER_COLUMN))
        if len(widths) == count:
            for section, width in enumerate(widths):
                header.resizeSection(section, width + slack)
        else:
            header.setDefaultSectionSize(widths[0])
        largest = 2**24 - 1
        self.setMaximumWidth(min(natural + count * MOST_SLACK_PER_COLUMN + bar, largest))
        self.setMaximumHeight(min(height + (bar if natural > room else 0), largest))
        self._corner.setGeometry(0, 0, self._measures.names, header.height())
        self._corner.raise_()
        self.updateGeometries()

    def _repaint(self) -> None:
        for widget in (
            self.viewport(),
            self.horizontalHeader().viewport(),
            self.verticalHeader().viewport(),
            self._corner,
        ):
            widget.update()

    def _component(self, section: int) -> ComponentRef | None:
        column = self.cells.columns[section] if self._intents and 0 <= section < len(self.cells.columns) else None
        return column.component if column else None

    def _offer_component_menu(self, section: int) -> None:
        if self._component(section):
            self._drop_own_selection()
            header, menu = self.horizontalHeader(), QMenu(self)
            menu.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
            self.add_component_actions(menu, section)
            menu.popup(header.mapToGlobal(QPoint(header.sectionViewportPosition(section), header.height())))
            menu.setActiveAction(menu.actions()[0])

    def _press(self, index: QModelIndex) -> None:
        if self._intents and (fix := self.cells.fix(index)):
            self._intents.fix_chosen.emit(fix, None)

    def _selected(self) -> tuple[Integers, Integers]:
        """The stored rows in shown order, and the sections, that hold a selected cell."""
        rows, sections = np.zeros(len(self.cells.table), bool), np.zeros(len(self.cells.columns), bool)
        selection = self.selectionModel().selection()
        for block in map(selection.at, range(selection.count())):
            rows[block.top() : block.bottom() + 1] = sections[block.left() : block.right() + 1] = True
        order = self.cells.table.order
        return np.flatnonzero(rows) if order is None else order[rows], np.flatnonzero(sections)

    def _drop_own_selection(self) -> None:
        with QSignalBlocker(self.selectionModel()):
            self.clearSelection()
        self._repaint()

    def _tell_selection(self) -> None:
        if not self._intents or not self.cells.table.row_wise:
            return
        rows, sections = self._selected()
        # A whole column is selected for its own sake, not for its rows.
        if len(rows) < len(self._linked) or len(sections) == len(self.cells.columns):
            self._linked = np.zeros(len(self._linked), bool)
            self._linked[rows] = True
            self._intents.rows_selected.emit(np.flatnonzero(self._linked))
            self._repaint()

    def _paint_cell(self, painter: QPainter, option: QStyleOptionViewItem, index: Index) -> None:
        row, column, rect = self.cells.stored(index.row()), self.cells.columns[index.column()], option.rect
        if column:
            self._type.paint_cell(painter, rect, row, column, SELECTED in option.state or self._linked[row])
        elif self._intents and (fix := self.cells.fix(index)):
            self._type.paint_fix(painter, rect, row, fix.label)
        if FOCUSED in option.state:
            painter.setPen(QColor(self._type.theme.accent))
            painter.drawRect(rect.adjusted(0, 0, -1, -1))

    def _paint_heading(self, painter: QPainter, rect: QRect, section: int) -> None:
        self._type.paint_heading(painter, rect, section, bool(self._component(section)))

    def _paint_name(self, painter: QPainter, rect: QRect, section: int) -> None:
        row = self.cells.stored(section)
        self._type.paint_name(painter, rect, row, self._linked[row])


class _Header(FastHeader):
    def __init__(
        self, orientation: Qt.Orientation, parent: QWidget, paint: Callable[[QPainter, QRect, int], None]
    ) -> None:
        super().__init__(orientation, parent)
        self._paint = paint
        self.setSectionsClickable(True)
        self.setSectionResizeMode(QHeaderView.ResizeMode.Fixed)

    def paintSection(self, painter: QPainter, rect: QRect, section: int) -> None:
        self._paint(painter, rect, section)


class _Delegate(QStyledItemDelegate):
    def __init__(self, parent: QWidget, paint: Callable[[QPainter, QStyleOptionViewItem, Index], None]) -> None:
        super().__init__(parent)
        self._paint = paint

    def paint(self, painter: QPainter, option: QStyleOptionViewItem, index: Index) -> None:
        self._paint(painter, option, index)


class _Corner(QWidget):
    def __init__(self, parent: QWidget, paint: Callable[[QPainter, QRect], None]) -> None:
        super().__init__(parent)
        self._paint = paint

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            painter.fillRect(self.rect(), current_theme().background)
            self._paint(painter, self.rect())


class _NameEditor(QLineEdit):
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
