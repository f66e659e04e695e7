"""The cells of the grid, and the keys and clicks that move and select among them."""

from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial

from PySide6.QtCore import QItemSelection, QItemSelectionModel, QModelIndex, Qt, Signal
from PySide6.QtGui import QGuiApplication, QKeyEvent, QMouseEvent, QPainter, QPaintEvent
from PySide6.QtWidgets import QAbstractItemView, QLineEdit, QTableView, QWidget

from pcadesk.i18n import N_, tr
from pcadesk.numerics.arrays import Integers
from pcadesk.plotting.theme import LIGHT, Theme
from pcadesk.views.grid.cell_editor import CellEditor
from pcadesk.views.grid.colours import GridStyle
from pcadesk.views.grid.headers import ColumnHeader, RowHeader
from pcadesk.views.grid.model import GridModel
from pcadesk.views.grid.painter import Sections, paint_cursor, paint_page
from pcadesk.views.grid.selection import GridSelection
from pcadesk.views.results.table_model import Index

Key = Qt.Key
Modifier = Qt.KeyboardModifier
Move = QAbstractItemView.CursorAction
Select = QItemSelectionModel.SelectionFlag

HINT = N_("Type or paste your data here. Double-click a heading to name its column.")


class GridTable(QTableView):
    selected = Signal()
    """By the user, not by `mark`."""
    cursor_moved = Signal()
    blank_asked = Signal()

    def __init__(self, sheet: GridModel, parent: QWidget) -> None:
        super().__init__(parent)
        self.sheet, self.inks = sheet, GridStyle(LIGHT, self.font())
        self.row_header, self.column_header = RowHeader(sheet, self.inks, self), ColumnHeader(sheet, self.inks, self)
        self.setVerticalHeader(self.row_header)
        self.setHorizontalHeader(self.column_header)
        self.setModel(sheet)
        self.selection = GridSelection(sheet, self.selectionModel())
        self._editor = CellEditor(self)
        self._editor.left_by.connect(self.keyPressEvent)
        self._first_tabbed: int | None = None
        self._quiet = False
        self.setItemDelegate(self._editor)
        self.setAccessibleName(tr("Data"))
        self.setFrameShape(self.Shape.NoFrame)
        self.setHorizontalScrollMode(self.ScrollMode.ScrollPerPixel)
        self.setVerticalScrollMode(self.ScrollMode.ScrollPerItem)
        self.setContextMenuPolicy(Qt.ContextMenuPolicy.CustomContextMenu)
        self.selectionModel().selectionChanged.connect(self._announce)
        for header in (self.row_header, self.column_header):
            for signal, dragged in ((header.sectionPressed, False), (header.sectionEntered, True)):
                signal.disconnect()
                signal.connect(partial(self._press_heading, header is self.row_header, dragged))
        self.set_theme(LIGHT)

    @property
    def cursor_cell(self) -> tuple[int, int]:
        return max(self.currentIndex().row(), 0), max(self.currentIndex().column(), 0)

    def set_theme(self, theme: Theme) -> None:
        self.inks = self.row_header.inks = self.column_header.inks = GridStyle(theme, self.font())
        self._editor.style_sheet = self.inks.editor_style
        self.redraw()

    def redraw(self) -> None:
        for part in (self, self.row_header, self.column_header):
            part.viewport().update()

    def go_to(self, row: int, column: int, height: int = 1, width: int = 1) -> None:
        """Puts the cursor on a cell, and selects a rectangle from there."""
        index = self.sheet.index
        self.put_cursor(row, column)
        rectangle = QItemSelection(index(row, column), index(row + height - 1, column + width - 1))
        with self.quiet():
            self.selectionModel().select(rectangle, Select.ClearAndSelect)
        self._announce()

    def put_cursor(self, row: int, column: int, scroll: bool = True) -> None:
        """Leaves the selection as it is."""
        self.setAutoScroll(False)
        self.selectionModel().setCurrentIndex(self.sheet.index(row, column), Select.NoUpdate)
        self.setAutoScroll(True)
        if scroll:
            self.scrollTo(self.currentIndex())

    @contextmanager
    def quiet(self) -> Iterator[None]:
        """For changes of the selection that are not the user's."""
        self._quiet = True
        try:
            yield
        finally:
            self._quiet = False

    def mark(self, positions: Integers) -> None:
        """Shows these rows as the selected ones."""
        with self.quiet():
            self.clearSelection()
        self.selection.mark(positions)
        self.viewport().update()

    def rows_in_view(self) -> range:
        return Sections(self.row_header, max(self.viewport().height() - self.row_header.row_height, 1)).indices

    def finish_typing(self, keep: bool = True) -> None:
        if editor := self.indexWidget(self.currentIndex()):
            if keep:
                self.commitData(editor)
            self.closeEditor(editor, CellEditor.EndEditHint.NoHint)

    def hold_cursor(self) -> None:
        """Keeps it on a cell whose entry was refused."""
        self._editor.refused = True

    def paintEvent(self, event: QPaintEvent) -> None:
        area = self.viewport().rect()
        rows, columns = Sections(self.row_header, area.height()), Sections(self.column_header, area.width())
        selected = self.selection.visible(rows.indices, columns.indices)
        with QPainter(self.viewport()) as painter:
            paint_page(painter, self.sheet, self.inks, rows, columns, selected)
            if self.currentIndex().isValid():
                paint_cursor(
                    painter, self.inks, self.visualRect(self.currentIndex()).adjusted(0, 0, 1, 1), self.hasFocus()
                )
            if not self.sheet.dataset.columns:
                painter.setFont(self.inks.font)
                painter.setPen(self.inks.muted)
                box = painter.boundingRect(area, Qt.AlignmentFlag.AlignCenter, tr(HINT))
                painter.fillRect(box.adjusted(-16, -10, 16, 10), self.inks.header)
                painter.drawText(box, Qt.AlignmentFlag.AlignCenter, tr(HINT))

    def currentChanged(self, current: Index, previous: Index) -> None:
        super().currentChanged(current, previous)
        self.viewport().update()
        self.cursor_moved.emit()

    def scrollContentsBy(self, dx: int, dy: int) -> None:
        super().scrollContentsBy(dx, dy)
        self.viewport().update()

    def mousePressEvent(self, event: QMouseEvent) -> None:
        self._first_tabbed = None
        if event.button() != Qt.MouseButton.RightButton:
            super().mousePressEvent(event)

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        if event.button() != Qt.MouseButton.RightButton:
            super().mouseReleaseEvent(event)

    def focusNextPrevChild(self, forward: bool) -> bool:
        """Tab moves among the cells, in `keyPressEvent`."""
        return False

    def keyPressEvent(self, event: QKeyEvent) -> None:
        key, modifiers = event.key(), event.modifiers() & ~Modifier.KeypadModifier
        row, column = self.cursor_cell
        if key in (Key.Key_Tab, Key.Key_Backtab):
            self._tab(row, column, key == Key.Key_Tab)
        elif key in (Key.Key_Return, Key.Key_Enter):
            # After a run of tabs, Enter returns to where the run began: the start of the next record.
            start, self._first_tabbed = column if self._first_tabbed is None else self._first_tabbed, None
            self._step(row + (-1 if modifiers & Modifier.ShiftModifier else 1), start)
        elif key in (Key.Key_Delete, Key.Key_Backspace):
            self.blank_asked.emit()
        elif key == Key.Key_Space and modifiers == Modifier.ShiftModifier:
            self._select_through_cursor(Select.Rows)
        elif key == Key.Key_Space and modifiers == Modifier.ControlModifier:
            self._select_through_cursor(Select.Columns)
        else:
            self._editor.overtyping = key != Key.Key_F2
            super().keyPressEvent(event)
            if key == Key.Key_F2 and isinstance(editor := self.indexWidget(self.currentIndex()), QLineEdit):
                editor.end(False)

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        self._editor.overtyping = False
        super().mouseDoubleClickEvent(event)

    def moveCursor(self, action: Move, modifiers: Modifier) -> QModelIndex:
        """End and the Ctrl keys go to the edges of the data, not those of the spare cells."""
        self._first_tabbed = None
        row, column = self.cursor_cell
        bottom, right = max(len(self.sheet.dataset) - 1, 0), max(len(self.sheet.dataset.columns) - 1, 0)
        edges = {Move.MoveEnd: (row, right)}
        if modifiers & Modifier.ControlModifier:
            edges = {
                Move.MoveUp: (0, column),
                Move.MoveDown: (bottom, column),
                Move.MoveLeft: (row, 0),
                Move.MoveRight: (row, right),
                Move.MoveEnd: (bottom, right),
            }
        return self.sheet.index(*edges[action]) if action in edges else super().moveCursor(action, modifiers)

    def _press_heading(self, is_row: bool, dragged: bool, section: int) -> None:
        if not dragged:
            self.setFocus()
            row, column = (section, self.columnAt(0)) if is_row else (self.rowAt(0), section)
            self.put_cursor(row, column, scroll=False)
        self.selection.press_heading(section, is_row, dragged)

    def _tab(self, row: int, column: int, forward: bool) -> None:
        if self._first_tabbed is None and forward:
            self._first_tabbed = column
        self._step(row, column + (1 if forward else -1))

    def _step(self, row: int, column: int) -> None:
        if self.sheet.hasIndex(row, column):
            self.go_to(row, column)

    def _select_through_cursor(self, direction: Select) -> None:
        self.selectionModel().select(self.currentIndex(), Select.ClearAndSelect | direction)

    def _announce(self) -> None:
        if not self._quiet:
            adding = QGuiApplication.mouseButtons() and QGuiApplication.keyboardModifiers() & Modifier.ControlModifier
            if not adding:
                self.selection.marked = None
            self.viewport().update()
            self.selected.emit()
