"""A row of widgets that wraps."""

from PySide6.QtCore import QRect, QSize, Qt
from PySide6.QtWidgets import QLayout, QLayoutItem

GAP_ACROSS, GAP_DOWN = 14, 4


class FlowLayout(QLayout):
    def __init__(self, centred: bool = False) -> None:
        super().__init__()
        self._centred = centred
        self._items: list[QLayoutItem] = []
        self.setContentsMargins(0, 0, 0, 0)

    def addItem(self, item: QLayoutItem) -> None:
        self._items.append(item)

    def count(self) -> int:
        return len(self._items)

    def itemAt(self, index: int) -> QLayoutItem | None:
        return self._items[index] if 0 <= index < len(self._items) else None

    def takeAt(self, index: int) -> QLayoutItem | None:
        return self._items.pop(index) if 0 <= index < len(self._items) else None

    def expandingDirections(self) -> Qt.Orientation:
        return Qt.Orientation(0)

    def hasHeightForWidth(self) -> bool:
        return True

    def heightForWidth(self, width: int) -> int:
        return max(0, len(self._lines(width)) * (self.sizeHint().height() + GAP_DOWN) - GAP_DOWN)

    def sizeHint(self) -> QSize:
        sizes = [item.sizeHint() for item in self._items]
        return QSize(max((size.width() for size in sizes), default=0), max((s.height() for s in sizes), default=0))

    def minimumSize(self) -> QSize:
        return self.sizeHint()

    def setGeometry(self, rect: QRect) -> None:
        super().setGeometry(rect)
        height = self.sizeHint().height()
        for number, line in enumerate(self._lines(rect.width())):
            used = sum(item.sizeHint().width() + GAP_ACROSS for item in line) - GAP_ACROSS
            left = rect.left() + ((rect.width() - used) // 2 if self._centred else 0)
            for item in line:
                width = item.sizeHint().width()
                item.setGeometry(QRect(left, rect.top() + number * (height + GAP_DOWN), width, height))
                left += width + GAP_ACROSS

    def _lines(self, width: int) -> list[list[QLayoutItem]]:
        lines: list[list[QLayoutItem]] = []
        room = -1
        for item in self._items:
            if item.isEmpty():
                continue
            if item.sizeHint().width() > room:
                lines.append([])
                room = width
            lines[-1].append(item)
            room -= item.sizeHint().width() + GAP_ACROSS
        return lines
