"""Notices in a dialog: a few lines to read, which scroll once there are many."""

from collections.abc import Sequence

from PySide6.QtCore import QSize, Qt
from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QFrame, QScrollArea, QSizePolicy

from pcadesk.model.notices import Level, Notice
from pcadesk.views.widgets import Glyph, column, empty, holder, label, row

MOST_LINES = 7
GLYPHS = {Level.INFO: ("mdi6.information-outline", "muted_text"), Level.WARNING: ("mdi6.alert-outline", "contrast")}


class Remarks(QScrollArea):
    def __init__(self) -> None:
        super().__init__(widgetResizable=True)
        self.setAccessibleName("Notices")
        self.setFrameShape(QFrame.Shape.NoFrame)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Fixed)
        self._lines = column(spacing=4)
        self.setWidget(holder(self._lines))
        self.hide()

    def show_notices(self, notices: Sequence[Notice]) -> None:
        empty(self._lines)
        for notice in notices:
            glyph, text = Glyph(*GLYPHS[notice.level]), label(notice.text, wrap=True)
            text.setTextInteractionFlags(Qt.TextInteractionFlag.TextSelectableByMouse)
            line = row(column(glyph, None, spacing=0, margins=(0, 1, 0, 0)), text)
            line.setStretch(1, 1)
            self._lines.addWidget(widget := holder(line))
            widget.show()
        self.setVisible(bool(notices))
        self.updateGeometry()

    def sizeHint(self) -> QSize:
        wanted = self._lines.heightForWidth(self.width())
        return QSize(200, min(wanted, MOST_LINES * self.fontMetrics().lineSpacing()))

    def minimumSizeHint(self) -> QSize:
        return self.sizeHint()

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        if event.size().width() != event.oldSize().width():
            self.updateGeometry()
