"""The boxes that are stacked to make a page: lines, rows and figures, each as wide as the text."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, replace
from functools import partial

from PySide6.QtCore import QLineF, QRectF, Qt
from PySide6.QtGui import QColor, QPainter, QPen

from pcadesk.export.text import note_lead
from pcadesk.export.typography import CAPTION, CAPTION_LABEL, NOTE, NOTE_LEAD, Face, Lines
from pcadesk.plotting.printable import one_line

Paint = Callable[[QPainter, QRectF], object]


@dataclass(frozen=True, eq=False)
class Strip:
    height: float
    paint: Paint
    above: float = 0
    """Space before it, except at the top of a page."""
    held: bool = False
    """No page ends after it."""
    slack: float = 0
    """How much shorter it may be made, to fit on the page."""
    stretch: float = 0
    """How much taller it may be made, to fill the page."""
    reprise: tuple["Strip", ...] = ()
    """Printed before it if it starts a page: a table's caption and headings."""
    bookmarks: tuple[tuple[int, str], ...] = ()
    """The level and title of what starts here."""


def height_of(strips: Iterable[Strip]) -> float:
    return sum(strip.above + strip.height for strip in strips)


def held(strips: Iterable[Strip]) -> list[Strip]:
    return [replace(strip, held=True) for strip in strips]


def rule(colour: str, thickness: float, above: float = 0, width: float | None = None) -> Strip:
    def paint(painter: QPainter, area: QRectF) -> None:
        painter.setPen(QPen(QColor(colour), thickness, c=Qt.PenCapStyle.FlatCap))
        middle = area.center().y()
        painter.drawLine(QLineF(area.left(), middle, area.left() + (width or area.width()), middle))

    return Strip(thickness, paint, above, held=True)


def text_strips(lines: Lines, indent: float = 0) -> list[Strip]:
    """Neither the first nor the last line stands alone on a page."""

    def paint(index: int, painter: QPainter, area: QRectF) -> None:
        lines.draw_line(index, painter, area.left() + indent, area.top())

    last, above = len(lines) - 1, lines.face.above
    return [
        Strip(lines.face.leading, partial(paint, index), 0 if index else above, index < last and index in (0, last - 1))
        for index in range(len(lines))
    ]


def heading_strips(text: str, face: Face, width: float) -> list[Strip]:
    """Text that stays with what follows it."""
    return held(text_strips(Lines(one_line(text), face, width))) if text else []


def caption(label: str, title: str, width: float, bookmarked: bool = True) -> list[Strip]:
    lines = Lines(one_line(title), CAPTION, width, f"{label}. ", CAPTION_LABEL)
    first, *rest = held(text_strips(lines))
    return [replace(first, bookmarks=((1, f"{label}. {one_line(title)}"),) * bookmarked), *rest]


def note(text: str, width: float) -> list[Strip]:
    return text_strips(Lines(one_line(text), NOTE, width, note_lead(), NOTE_LEAD)) if text else []


def closed(strips: Sequence[Strip]) -> list[Strip]:
    """The strips, with a page allowed to end after them."""
    return [*strips[:-1], *(replace(last, held=False) for last in strips[-1:])]


def side_by_side(left: Sequence[Strip], right: Sequence[Strip], offset: float) -> Strip:
    """Two stacks as one strip, their tops level."""

    def paint(painter: QPainter, area: QRectF) -> None:
        for stack, x in ((left, area.left()), (right, area.left() + offset)):
            top = area.top() - stack[0].above
            for strip in stack:
                strip.paint(painter, QRectF(x, top + strip.above, area.width() - offset, strip.height))
                top += strip.above + strip.height

    height = max(height_of(stack) - stack[0].above for stack in (left, right))
    bookmarks = tuple(each for strip in (*left, *right) for each in strip.bookmarks)
    return Strip(height, paint, left[0].above, bookmarks=bookmarks)
