"""The notices above the results: the first in sight, the rest one click away."""

from collections.abc import Sequence
from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QFrame, QScrollArea, QWidget

from pcadesk.model.notices import Level, Notice
from pcadesk.views.intents import Intents
from pcadesk.views.widgets.basic import Glyph, button, column, empty, holder, label, row
from pcadesk.views.widgets.remarks import GLYPHS

MAX_HEIGHT = 170


class NoticeBar(QFrame):
    def __init__(self, intents: Intents) -> None:
        super().__init__()
        self.setObjectName("notices")
        self.setAccessibleName("Notices")
        self._intents, self._is_open = intents, False
        self.notices: list[Notice] = []
        self._lines = column(spacing=4)
        self._list = QScrollArea(widgetResizable=True)
        self._list.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self._list.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self._list.setWidget(holder(self._lines))
        self.more = button("", self._toggle, "link")
        self._row = row(self._list, self.more, spacing=4, margins=(10, 4, 6, 4))
        self.setLayout(self._row)
        self.hide()

    def show_notices(self, notices: Sequence[Notice]) -> None:
        ordered = sorted(notices, key=lambda notice: notice.level is not Level.WARNING)
        earlier, self.notices = self.notices, ordered
        if list(map(_look, earlier)) != list(map(_look, ordered)):
            self._rebuild()

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        self._fit()

    def _toggle(self) -> None:
        self._is_open = not self._is_open
        self._rebuild()

    def _rebuild(self) -> None:
        self._is_open &= len(self.notices) > 1
        empty(self._lines)
        for index in range(len(self.notices))[: None if self._is_open else 1]:
            line = self._line(index)
            self._lines.addWidget(line)
            line.show()
        self.more.setText("Fewer" if self._is_open else f"{len(self.notices) - 1} more")
        self._row.setAlignment(self.more, Qt.AlignmentFlag.AlignTop if self._is_open else Qt.AlignmentFlag.AlignVCenter)
        self.more.setVisible(len(self.notices) > 1)
        self.setProperty("warning", any(notice.level is Level.WARNING for notice in self.notices))
        self.style().polish(self)
        self.setVisible(bool(self.notices))
        self._fit()
        self.update()

    def _line(self, index: int) -> QWidget:
        """Its buttons look the notice up when pressed, since a newer one may read the same."""
        notice, intents = self.notices[index], self._intents
        glyph = Glyph(*GLYPHS[notice.level])
        text = label(notice.text, wrap=True)

        def apply(number: int) -> None:
            intents.fix_chosen.emit(self.notices[index].fixes[number], self.notices[index])

        buttons = [button(fix.label, partial(apply, number), "link") for number, fix in enumerate(notice.fixes)]
        if notice.rows is not None or notice.columns:
            buttons.insert(0, button("Show", lambda: intents.notice_shown.emit(self.notices[index]), "link"))
        layout = row(glyph, text, row(*buttons, spacing=0))
        layout.setStretchFactor(text, 1)
        text.setMinimumHeight(self.more.sizeHint().height())
        return holder(layout)

    def _fit(self) -> None:
        width = self.width() - 16 - (self.more.sizeHint().width() + 4 if len(self.notices) > 1 else 0)
        self._list.setFixedHeight(max(0, min(self._lines.totalHeightForWidth(width), MAX_HEIGHT)))


def _look(notice: Notice) -> object:
    return notice.text, notice.level, [fix.label for fix in notice.fixes]
