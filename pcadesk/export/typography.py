"""Page sizes, text styles and line breaking for reports. Lengths are in 1/96 inch. Nothing here reads markup."""

from dataclasses import dataclass, replace

from PySide6.QtCore import QPointF, QSizeF, Qt
from PySide6.QtGui import QColor, QFont, QFontMetricsF, QPageSize, QPainter, QTextCharFormat, QTextLayout, QTextOption

from pcadesk.plotting.fonts import exact_font, exact_metrics
from pcadesk.plotting.theme import LIGHT

PIXELS_PER_INCH = 96
PAPERS = {"a4": QPageSize.PageSizeId.A4, "letter": QPageSize.PageSizeId.Letter}
SIDE_MARGIN, TOP_MARGIN, BOTTOM_MARGIN = 80, 64, 76
BELOW_CAPTION, BELOW_HEADING = 5, 8
ROW_PADDING, HEADING_PADDING = 1.75, 4


def page_size(paper: str) -> QSizeF:
    return QPageSize(PAPERS[paper]).size(QPageSize.Unit.Inch) * PIXELS_PER_INCH


def text_size(paper: str) -> QSizeF:
    return page_size(paper) - QSizeF(2 * SIDE_MARGIN, TOP_MARGIN + BOTTOM_MARGIN)


@dataclass(frozen=True)
class Face:
    pixels: int
    leading: float
    colour: str = LIGHT.text
    bold: bool = False
    italic: bool = False
    above: float = 0
    """The space before a paragraph."""

    @property
    def font(self) -> QFont:
        return exact_font(self.pixels, self.bold, self.italic)

    @property
    def metrics(self) -> QFontMetricsF:
        return exact_metrics(self.pixels, self.bold, self.italic)

    @property
    def baseline(self) -> float:
        """Below the top of a line, such that small letters and digits look centred in it."""
        return self.leading / 2 + 0.36 * self.pixels

    def width(self, text: str) -> float:
        return self.metrics.horizontalAdvance(text)

    def draw(self, painter: QPainter, text: str, x: float, top: float, align: float = 0) -> None:
        """One line. `x` is its start, middle or end for `align` 0, 0.5 or 1."""
        painter.setFont(self.font)
        painter.setPen(QColor(self.colour))
        painter.drawText(QPointF(x - align * self.width(text) if align else x, top + self.baseline), text)

    def elided(self, text: str, width: float) -> str:
        return self.metrics.elidedText(text, Qt.TextElideMode.ElideRight, width)


TITLE = Face(30, 38, bold=True)
SUBTITLE = Face(17, 25, LIGHT.accent, above=2)
HEADING = Face(18, 26, LIGHT.accent, bold=True, above=24)
SUBHEADING = Face(14, 21, bold=True, above=14)
BODY = Face(13, 19.5, above=6)
STRONG_BODY = replace(BODY, bold=True)
BYLINE = replace(BODY, colour=LIGHT.muted_text)
CAPTION = replace(BODY, above=18)
CAPTION_LABEL = replace(STRONG_BODY, colour=LIGHT.accent)
CELL = Face(12, 15)
STRONG_CELL = replace(CELL, bold=True)
MUTED_CELL = replace(CELL, colour=LIGHT.muted_text)
NOTE = Face(11, 15.5, LIGHT.muted_text, above=6)
NOTE_LEAD = replace(NOTE, italic=True)


class WrappedText:
    """Text broken into lines of a width, perhaps with its first words in another face."""

    def __init__(self, text: str, face: Face, width: float, lead: str = "", lead_face: Face = STRONG_BODY) -> None:
        self.face = face
        self._layout = QTextLayout(lead + text, face.font)
        option = QTextOption(Qt.AlignmentFlag.AlignLeft | Qt.AlignmentFlag.AlignAbsolute)
        option.setWrapMode(QTextOption.WrapMode.WrapAtWordBoundaryOrAnywhere)
        option.setTextDirection(Qt.LayoutDirection.LeftToRight)
        option.setUseDesignMetrics(True)
        self._layout.setTextOption(option)
        if lead:
            self._layout.setFormats([_range_of(lead, lead_face)])
        self._layout.beginLayout()
        while (line := self._layout.createLine()).isValid():
            line.setLineWidth(width)
        self._layout.endLayout()

    def __len__(self) -> int:
        return self._layout.lineCount()

    @property
    def height(self) -> float:
        return len(self) * self.face.leading

    def draw_line(self, index: int, painter: QPainter, x: float, top: float, align: float = 0) -> None:
        line = self._layout.lineAt(index)
        painter.setPen(QColor(self.face.colour))
        line.draw(painter, QPointF(x - align * line.naturalTextWidth(), top + self.face.baseline - line.ascent()))

    def draw(self, painter: QPainter, x: float, top: float, align: float = 0) -> None:
        for index in range(len(self)):
            self.draw_line(index, painter, x, top + index * self.face.leading, align)


def _range_of(lead: str, face: Face) -> QTextLayout.FormatRange:
    style = QTextCharFormat()
    style.setFont(face.font)
    style.setForeground(QColor(face.colour))
    span = QTextLayout.FormatRange()
    span.start, span.length, span.format = 0, len(lead.encode("utf-16-le")) // 2, style
    return span
