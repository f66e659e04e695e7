"""Typing a name over a column's heading, in the grid or in a result table."""

from PySide6.QtCore import QEvent, Qt, Signal
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QApplication, QLineEdit, QWidget

from pcadesk.i18n import tr

Key = Qt.Key
_ENDING = (Key.Key_Return, Key.Key_Enter, Key.Key_Tab, Key.Key_Backtab, Key.Key_Up, Key.Key_Down, Key.Key_Escape)


class NameEditor(QLineEdit):
    """Enter, Tab or a click elsewhere keeps the name; Escape does not."""

    closed = Signal(bool, bool)
    """Whether a new name is to be kept, and whether the next column's turn has come."""

    def __init__(self, name: str, table: QWidget, parent: QWidget) -> None:
        super().__init__(name, parent)
        self.setAccessibleName(tr("Name"))
        self.selectAll()
        self._name, self._table, self._open = name, table, True

    def finish(self, keep: bool, onward: bool = False) -> None:
        if self._open:
            self._open = False
            if self.hasFocus():
                self._table.setFocus()
            self.closed.emit(keep and self.text().strip() != self._name, onward)
            self.hide()
            self.deleteLater()

    def event(self, event: QEvent) -> bool:
        if event.type() == QEvent.Type.KeyPress and isinstance(event, QKeyEvent):
            if event.key() in _ENDING:
                self.finish(event.key() != Key.Key_Escape, onward=event.key() == Key.Key_Tab)
            else:
                super().event(event)
            # Or the table would act on the keys that the field has no use for.
            event.accept()
            return True
        if event.type() == QEvent.Type.FocusOut and not QApplication.activePopupWidget():
            self.finish(keep=True)
        return super().event(event)
