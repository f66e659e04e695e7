"""A table header that stays fast at a million rows."""

from PySide6.QtCore import QRect, Qt
from PySide6.QtGui import QPainter
from PySide6.QtWidgets import QHeaderView, QStyle, QStyleOptionHeader, QWidget


class FastHeader(QHeaderView):
    """Paints without regard to the selection: to learn whether a column is selected, Qt asks about each of its rows."""

    def __init__(self, orientation: Qt.Orientation, parent: QWidget | None = None) -> None:
        super().__init__(orientation, parent)
        self.setSectionsClickable(True)
        self.setHighlightSections(False)

    def paintSection(self, painter: QPainter, rect: QRect, section: int) -> None:
        model, orientation = self.model(), self.orientation()
        option = QStyleOptionHeader()
        self.initStyleOption(option)
        option.rect, option.section, option.orientation = rect, section, orientation
        option.text = str(model.headerData(section, orientation, Qt.ItemDataRole.DisplayRole) or "")
        alignment = model.headerData(section, orientation, Qt.ItemDataRole.TextAlignmentRole)
        option.textAlignment = Qt.AlignmentFlag(alignment) if alignment else self.defaultAlignment()
        if self.isSortIndicatorShown() and self.sortIndicatorSection() == section:
            # Qt's names are the wrong way round: SortDown is the mark of an ascending order.
            ascending = self.sortIndicatorOrder() == Qt.SortOrder.AscendingOrder
            marks = QStyleOptionHeader.SortIndicator
            option.sortIndicator = marks.SortDown if ascending else marks.SortUp
        self.style().drawControl(QStyle.ControlElement.CE_Header, option, painter, self)
