"""Figures for reports, files and the clipboard."""

from PySide6.QtCore import QRectF, QSize
from PySide6.QtGui import QColor, QImage, QPainter

from pcadesk.plotting.geometry.layout import lay_out
from pcadesk.plotting.geometry.ranges import data_window
from pcadesk.plotting.painting.figure import draw
from pcadesk.plotting.theme import LIGHT, Theme
from pcadesk.results.types.figure import Figure

_PIXELS_PER_METRE = 96 / 0.0254


def paint_figure(figure: Figure, painter: QPainter, target: QRectF, theme: Theme = LIGHT) -> None:
    """Paint vectors and real text, in units of 1/96 inch. The title and note are the caller's to print."""
    painter.fillRect(target, QColor(theme.background))
    windows = [data_window(panel) for panel in figure.panels]
    draw(painter, lay_out(figure, windows, target.adjusted(2, 2, -3, -2)), theme)


def figure_image(figure: Figure, size: QSize, scale: float = 3, theme: Theme = LIGHT) -> QImage:
    """The figure at `size` in units of 1/96 inch, with `scale` pixels to each."""
    image = QImage(size * scale, QImage.Format.Format_RGB32)
    image.fill(QColor(theme.background))
    with QPainter(image) as painter:
        painter.scale(scale, scale)
        paint_figure(figure, painter, QRectF(0, 0, size.width(), size.height()), theme)
    image.setDotsPerMeterX(round(scale * _PIXELS_PER_METRE))
    image.setDotsPerMeterY(round(scale * _PIXELS_PER_METRE))
    return image
