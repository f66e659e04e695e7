"""Qt's input fields, changed so that scrolling past one never alters it and showing a value never counts as input."""

from collections.abc import Sequence

from PySide6.QtCore import QEvent, QSignalBlocker, QStringListModel, Qt
from PySide6.QtGui import QKeyEvent, QKeySequence, QWheelEvent
from PySide6.QtWidgets import QComboBox, QDoubleSpinBox, QListView, QStyledItemDelegate

HISTORY_KEYS = (QKeySequence.StandardKey.Undo, QKeySequence.StandardKey.Redo)


class Picker(QComboBox):
    """Listen to `activated`. It holds 20,000 names as easily as three."""

    def __init__(self, letters: int) -> None:
        super().__init__(maxVisibleItems=14, minimumContentsLength=letters)
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self._items: Sequence[str] = ()
        self._list = QStringListModel(self)
        self.setModel(self._list)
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
        self.setCorrectionMode(QDoubleSpinBox.CorrectionMode.CorrectToNearestValue)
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

    def wheelEvent(self, event: QWheelEvent) -> None:
        event.ignore()

    def event(self, event: QEvent) -> bool:
        """Leaves Undo and Redo to the project."""
        is_override = event.type() == QEvent.Type.ShortcutOverride
        if is_override and isinstance(event, QKeyEvent) and any(map(event.matches, HISTORY_KEYS)):
            return False
        return super().event(event)
