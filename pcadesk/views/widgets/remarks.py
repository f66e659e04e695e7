"""Notices in a dialog: a few lines to read, which scroll once there are many."""

from collections.abc import Sequence

from PySide6.QtCore import Qt
from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QFrame, QScrollArea

from pcadesk.model.notices import Level, Notice
from pcadesk.views.widgets.basic import Glyph, column, empty, holder, label, row

MAX_LINES = 7
GLYPHS = {Level.INFO: ("mdi6.information-outline", "accent"), Level.WARNING: ("mdi6.alert-outline", "contrast")}


class Remarks(QScrollArea):
    def __init__(self) -> None:
        super().__init__()
        self.setAccessibleName("Notices")
        self.setFrameShape(QFrame.Shape.NoFrame)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self._lines = column(spacing=4)
        self._page = holder(self._lines)
        self.setWidget(self._page)
        self.hide()

    def show_notices(self, notices: Sequence[Notice]) -> None:
        empty(self._lines)
        for notice in notices:
            glyph, text = Glyph(*GLYPHS[notice.level]), label(notice.text, wrap=True)
            text.setAlignment(Qt.AlignmentFlag.AlignTop)
            text.setTextInteractionFlags(Qt.TextInteractionFlag.TextSelectableByMouse)
            line = row(column(glyph, None, spacing=0, margins=(0, 1, 0, 0)), text)
            line.setStretch(1, 1)
            self._lines.addWidget(widget := holder(line))
            widget.show()
        self.setVisible(bool(notices))
        self._fit()

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        self._fit()

    def _fit(self) -> None:
        # Room for the scroll bar is always left, so that its coming never rewraps the lines.
        width = self.width() - self.verticalScrollBar().sizeHint().width()
        height = max(self._lines.heightForWidth(width), 0)
        self._page.setFixedSize(max(width, 0), height)
        self.setFixedHeight(min(height, MAX_LINES * self.fontMetrics().lineSpacing()))
