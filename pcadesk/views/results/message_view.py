"""Shown in place of a result: why there is none, and buttons that would help."""

from collections.abc import Callable, Sequence
from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QWidget

from pcadesk.i18n import tr
from pcadesk.views.intents import Intents
from pcadesk.views.state import Unavailable
from pcadesk.views.widgets.basic import (
    IconLabel,
    Part,
    button,
    column,
    empty,
    holder,
    label,
    make_surface,
    rescale,
    row,
)
from pcadesk.views.widgets.flow_layout import FlowLayout

Offer = tuple[str, Callable[[], object]]
"""A button's text and what it does."""


def remedies(reason: Unavailable, intents: Intents) -> list[Offer]:
    offers: list[Offer] = [(fix.label, partial(intents.fix_chosen.emit, fix, None)) for fix in reason.fixes]
    return [*offers, (tr("Resume"), reason.retry)] if reason.retry else offers


class MessageView(QWidget):
    def __init__(self, extra: QWidget | None = None) -> None:
        super().__init__()
        make_surface(self)
        self._glyph = IconLabel("", size=36)
        self.title, self.text = label(kind="heading", wrap=True), label(wrap=True)
        rescale(self.title, 1.2)
        for each in (self.title, self.text):
            each.setAlignment(Qt.AlignmentFlag.AlignCenter)
        self._buttons = FlowLayout(centred=True)
        parts: tuple[Part, ...] = (
            row(None, self._glyph, None),
            self.title,
            self.text,
            *([extra] if extra else ()),
            holder(self._buttons),
        )
        middle = holder(column(None, *parts, None, spacing=10))
        middle.setMaximumWidth(500)
        layout = row(None, middle, None, margins=(16, 4, 16, 12))
        layout.setStretchFactor(middle, 100)
        self.setLayout(layout)

    def show_message(
        self, glyph: str, title: str, text: str, offers: Sequence[Offer] = (), colour: str = "faint"
    ) -> None:
        self._glyph.show_icon(glyph, colour)
        self.title.setText(title)
        self.title.setVisible(bool(title))
        self.text.setText(text)
        empty(self._buttons)
        for number, (caption, act) in enumerate(offers):
            widget = button(caption, act, "" if number else "primary")
            self._buttons.addWidget(widget)
            widget.show()
