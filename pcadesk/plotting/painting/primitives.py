"""Many lines, rectangles or markers in one call, from arrays of pixel coordinates."""

import math
from dataclasses import dataclass

import numpy as np
import pyqtgraph as pg
from pyqtgraph.graphicsItems.ScatterPlotItem import Symbols, renderSymbol
from pyqtgraph.Qt.internals import PrimitiveArray
from PySide6.QtCore import QLineF, QRectF, Qt
from PySide6.QtGui import QBrush, QColor, QPaintEngine, QPainter, QPen, QPixmap, QTransform

from pcadesk.numerics.arrays import Floats

SYMBOLS = (("o", 1.0), ("t1", 1.1), ("s", 0.88), ("d", 1.35), ("t", 1.1), ("+", 1.3), ("p", 1.1), ("x", 1.3))
"""pyqtgraph's name for each shape, and the size at which it looks as heavy as the circle."""

_LONGEST_WIDE_LINE = 20_000
"""In pixels. A longer zigzag is drawn as a hairline, which is both clearer and many times faster."""

_MAX_OUTLINES = 200
"""Past this many, stamping a picture of the marker is much faster than filling each outline."""


def translucent(colour: str, opacity: float) -> QColor:
    result = QColor(colour)
    result.setAlphaF(opacity)
    return result


def pen(colour: str, width: float = 1.0, dashed: bool = False, opacity: float = 1.0) -> QPen:
    """Its width scales with the page, which that of pyqtgraph's cosmetic pens does not."""
    result = QPen(translucent(colour, opacity), width, c=Qt.PenCapStyle.FlatCap, j=Qt.PenJoinStyle.RoundJoin)
    if dashed:
        result.setDashPattern([5 / width, 3.5 / width])
    return result


def _is_raster(painter: QPainter) -> bool:
    return painter.paintEngine().type() == QPaintEngine.Type.Raster


def _magnification(painter: QPainter) -> float:
    return math.sqrt(abs(painter.deviceTransform().determinant()))


def draw_segments(painter: QPainter, starts: Floats, ends: Floats, stroke: QPen) -> None:
    painter.setPen(stroke)
    if len(starts):
        lines = _primitives(QLineF, np.hstack([starts, ends]))
        painter.drawLines(*lines.drawargs())


def draw_curve(painter: QPainter, pixels: Floats, stroke: QPen) -> None:
    """A line through the points, broken at any that is not finite."""
    if _is_raster(painter) and len(pixels) > _MAX_OUTLINES and stroke.isSolid():
        # Qt takes quadratic time over a wide path that crosses itself, but not over its pieces.
        whole = np.isfinite(pixels[:-1] + pixels[1:]).all(axis=1)
        stroke = QPen(stroke)
        stroke.setCapStyle(Qt.PenCapStyle.SquareCap)
        if np.nansum(np.abs(np.diff(pixels[:, 1]))) > _LONGEST_WIDE_LINE and _magnification(painter) <= 2:
            stroke.setWidthF(1)
            stroke.setCosmetic(True)
        draw_segments(painter, pixels[:-1][whole], pixels[1:][whole], stroke)
    else:
        painter.strokePath(pg.arrayToQPath(pixels[:, 0], pixels[:, 1], connect="finite"), stroke)


def fill_rects(painter: QPainter, corners: Floats, opposites: Floats, colour: QColor, smooth: bool) -> None:
    """Rectangles that abut must not be `smooth`, or seams show between them."""
    if len(corners):
        rects = _primitives(QRectF, np.hstack([np.minimum(corners, opposites), np.abs(opposites - corners)]))
        painter.save()
        painter.setRenderHint(QPainter.RenderHint.Antialiasing, smooth)
        painter.setPen(Qt.PenStyle.NoPen)
        painter.setBrush(colour)
        painter.drawRects(*rects.drawargs())
        painter.restore()


@dataclass(frozen=True)
class Marker:
    shape: int
    size: float
    outline: QPen
    fill: QColor

    def draw(self, painter: QPainter, pixels: Floats) -> None:
        name, weight = SYMBOLS[self.shape % len(SYMBOLS)]
        if _is_raster(painter) and len(pixels) > _MAX_OUTLINES:
            self._stamp(painter, pixels, name, self.size * weight)
            return
        outline = QTransform.fromScale(self.size * weight, self.size * weight).map(Symbols[name])
        painter.setPen(self.outline)
        painter.setBrush(self.fill)
        for x, y in pixels.tolist():
            painter.drawPath(outline.translated(x, y))

    def _stamp(self, painter: QPainter, pixels: Floats, name: str, size: float) -> None:
        ratio = _magnification(painter)
        outline = QPen(self.outline)
        outline.setWidthF(outline.widthF() / size)  # pyqtgraph scales the pen with the shape.
        stamp = QPixmap.fromImage(renderSymbol(name, size, outline, QBrush(self.fill), dpr=ratio))
        fields = np.empty((len(pixels), 10))
        fields[:, :2] = pixels
        fields[:, 2:] = 0, 0, stamp.width(), stamp.height(), 1 / ratio, 1 / ratio, 0, 1
        fragments = _primitives(QPainter.PixmapFragment, fields)
        painter.drawPixmapFragments(*fragments.drawargs(), stamp)  # type: ignore[call-arg]


def _primitives(kind: type, fields: Floats) -> PrimitiveArray:
    """Qt objects laid out in one block of memory, which must outlive the call that draws them."""
    array = PrimitiveArray(kind, fields.shape[1])
    array.resize(len(fields))
    array.ndarray()[:] = fields
    return array
