"""Typing into a cell."""

from PySide6.QtCore import QEvent, QObject, Qt, Signal
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QLineEdit, QStyledItemDelegate, QStyleOptionViewItem, QWidget

from pcadesk.i18n import tr
from pcadesk.views.results.table_model import Index

Key = Qt.Key
_LEAVING = (Key.Key_Return, Key.Key_Enter, Key.Key_Tab, Key.Key_Backtab, Key.Key_Up, Key.Key_Down)
_SIDEWAYS = (Key.Key_Left, Key.Key_Right)


class CellEditor(QStyledItemDelegate):
    left_by = Signal(QKeyEvent)
    """The key that ended an edit, which goes on to move the cursor."""

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self.overtyping = False
        """The edit began by typing over the cell, so the left and right arrows leave it and do not move within it."""
        self.refused = False
        """The entry was not taken, so the cursor stays for another try."""
        self.style_sheet = ""

    def createEditor(self, parent: QWidget, option: QStyleOptionViewItem, index: Index) -> QWidget:
        editor = QLineEdit(parent)
        editor.setAccessibleName(tr("Cell"))
        editor.setStyleSheet(self.style_sheet)
        editor.setMaxLength(2**30)
        return editor

    def updateEditorGeometry(self, editor: QWidget, option: QStyleOptionViewItem, index: Index) -> None:
        editor.setGeometry(option.rect.adjusted(-1, -1, 0, 0))

    def eventFilter(self, editor: QObject, event: QEvent) -> bool:
        if event.type() == QEvent.Type.KeyPress and isinstance(event, QKeyEvent):
            if event.key() in _LEAVING or (self.overtyping and event.key() in _SIDEWAYS):
                self.refused = False
                self.commitData.emit(editor)
                self.closeEditor.emit(editor, self.EndEditHint.NoHint)
                if not self.refused:
                    self.left_by.emit(event)
                return True
            self.overtyping &= event.key() != Key.Key_F2
        return super().eventFilter(editor, event)
