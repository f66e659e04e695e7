"""The strip in which the grid is searched."""

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QHBoxLayout, QLabel, QLineEdit, QToolButton, QWidget

from pcadesk.i18n import tr
from pcadesk.views.style import icon


class FindBar(QWidget):
    stepped = Signal(int)
    """1 for the next match, −1 for the one before, 0 when the text has changed."""
    closed = Signal()

    def __init__(self, parent: QWidget) -> None:
        super().__init__(parent)
        self.field = QLineEdit(placeholderText=tr("Find a text, a number or a column"))
        self.field.setMaximumWidth(300)
        self.field.setAccessibleName(tr("Find"))
        self.field.textChanged.connect(lambda: self.stepped.emit(0))
        self.outcome = QLabel()
        self.outcome.setProperty("muted", True)
        self._buttons: dict[str, QToolButton] = {}
        layout = QHBoxLayout(self)
        layout.setContentsMargins(6, 2, 6, 2)
        layout.setSpacing(4)
        layout.addWidget(self.field, 3)
        self._add_button("mdi6.chevron-up", tr("Previous match (Shift+Enter)")).clicked.connect(
            lambda: self.stepped.emit(-1)
        )
        self._add_button("mdi6.chevron-down", tr("Next match (Enter)")).clicked.connect(lambda: self.stepped.emit(1))
        layout.addWidget(self.outcome, 1)
        self._add_button("mdi6.close", tr("Close (Esc)")).clicked.connect(self.dismiss)
        self.hide()

    def activate(self) -> None:
        self.show()
        self.refresh_icons()
        self.field.setFocus()
        self.field.selectAll()

    def dismiss(self) -> None:
        self.hide()
        self.closed.emit()

    def refresh_icons(self) -> None:
        if not self.isHidden():
            for name, button in self._buttons.items():
                button.setIcon(icon(name))

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter):
            self.stepped.emit(-1 if event.modifiers() & Qt.KeyboardModifier.ShiftModifier else 1)
        elif event.key() == Qt.Key.Key_Escape:
            self.dismiss()
        else:
            super().keyPressEvent(event)

    def _add_button(self, icon_name: str, tip: str) -> QToolButton:
        button = self._buttons[icon_name] = QToolButton(self, autoRaise=True)
        button.setToolTip(tip)
        button.setAccessibleName(tip)
        if layout := self.layout():
            layout.addWidget(button)
        return button
