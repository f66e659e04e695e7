"""Qt's input fields, changed so that scrolling past one never alters it and showing a value never counts as input."""

from collections.abc import Sequence

from PySide6.QtCore import QEvent, QSignalBlocker, QStringListModel, Qt, QTimer
from PySide6.QtGui import QFocusEvent, QKeyEvent, QKeySequence, QValidator, QWheelEvent
from PySide6.QtWidgets import QComboBox, QDoubleSpinBox, QListView, QStyledItemDelegate

FIELD_PADDING = 10
HISTORY_KEYS = (QKeySequence.StandardKey.Undo, QKeySequence.StandardKey.Redo)


class Picker(QComboBox):
    """Listen to `activated`. It holds 20,000 names as easily as three."""

    def __init__(self, letters: int) -> None:
        super().__init__(maxVisibleItems=14, minimumContentsLength=letters)
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self._items: Sequence[str] = ()
        self._list = QStringListModel(self)
        self.setModel(self._list)
        self.setFixedHeight(self.fontMetrics().height() + FIELD_PADDING)
        self.setView(QListView(uniformItemSizes=True))
        self.setItemDelegate(QStyledItemDelegate(self))
        self.setSizeAdjustPolicy(QComboBox.SizeAdjustPolicy.AdjustToMinimumContentsLengthWithIcon)

    def show_items(self, items: Sequence[str], current: int) -> None:
        if items != self._items:
            self._items = items
            self._list.setStringList(items)
        self.setCurrentIndex(current)

    def showPopup(self) -> None:
        widest = max(map(self.fontMetrics().horizontalAdvance, self._items[:200]), default=0)
        self.view().setMinimumWidth(min(widest + 40, 420))
        super().showPopup()

    def wheelEvent(self, event: QWheelEvent) -> None:
        event.ignore()


class NumberField(QDoubleSpinBox):
    """Listen to `valueChanged`, which waits until typing is done."""

    def __init__(self, low: float, high: float, decimals: int = 0, step: float = 1, suffix: str = "") -> None:
        super().__init__(decimals=decimals, singleStep=step, suffix=suffix)
        self.setKeyboardTracking(False)
        self.setRange(low, high)
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self.setFixedHeight(self.fontMetrics().height() + FIELD_PADDING)
        self.setMinimumWidth(56)

    def show_value(self, value: float, high: float | None = None) -> None:
        with QSignalBlocker(self):
            if high is not None and high != self.maximum():
                self.setMaximum(high)
            # Setting the same value again would wipe out what is being typed.
            if value != self.value():
                self.setValue(value)

    def textFromValue(self, value: float) -> str:
        text = super().textFromValue(value)
        return text.rstrip("0").removesuffix(self.locale().decimalPoint()) if self.decimals() else text

    def validate(self, text: str, position: int) -> tuple[QValidator.State, str, int]:
        is_cleared = self._is_cleared(text)
        return (QValidator.State.Acceptable, text, position) if is_cleared else super().validate(text, position)

    def valueFromText(self, text: str) -> float:
        return self.minimum() if self._is_cleared(text) else super().valueFromText(text)

    def focusInEvent(self, event: QFocusEvent) -> None:
        """After a click too, typing replaces the value: digits cannot be added to 'Off'."""
        super().focusInEvent(event)
        if event.reason() == Qt.FocusReason.MouseFocusReason:
            QTimer.singleShot(0, self, self.selectAll)

    def wheelEvent(self, event: QWheelEvent) -> None:
        event.ignore()

    def event(self, event: QEvent) -> bool:
        """Leaves Undo and Redo to the project."""
        is_override = event.type() == QEvent.Type.ShortcutOverride
        if is_override and isinstance(event, QKeyEvent) and any(map(event.matches, HISTORY_KEYS)):
            return False
        return super().event(event)

    def _is_cleared(self, text: str) -> bool:
        """Emptying the field chooses 'Off' or the like, where there is such a value."""
        return bool(self.specialValueText()) and not text.strip()
