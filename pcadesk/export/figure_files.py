"""One figure as PNG, SVG or PDF."""

from dataclasses import dataclass
from typing import Self

from PySide6.QtCore import QBuffer, QIODevice, QRectF, QSize, QSizeF
from PySide6.QtGui import QImage, QImageWriter, QPainter
from PySide6.QtSvg import QSvgGenerator

from pcadesk.export.pdf.glyphs import characters_in, font_warnings
from pcadesk.export.qt_application import ensure_application
from pcadesk.export.typography import PIXELS_PER_INCH
from pcadesk.plotting.fonts import font_family
from pcadesk.plotting.offscreen import figure_image, paint_figure
from pcadesk.plotting.printable import one_line
from pcadesk.results.types.figure import Figure

PIXELS_PER_CM = PIXELS_PER_INCH / 2.54
DEFAULT_WIDTH_CM, MAX_HEIGHT_CM = 16.0, 24.0


@dataclass(frozen=True)
class Size:
    width_cm: float
    height_cm: float
    dpi: int = 300

    @classmethod
    def of(cls, figure: Figure) -> Self:
        """As wide as a page's text."""
        return cls(DEFAULT_WIDTH_CM, min(DEFAULT_WIDTH_CM * figure.aspect, MAX_HEIGHT_CM))

    @property
    def pixels(self) -> QSize:
        return (QSizeF(self.width_cm, self.height_cm) * PIXELS_PER_CM).toSize()


def figure_file(figure: Figure, format: str, size: Size | None = None) -> tuple[bytes, list[str]]:
    """The file's bytes, and any warnings."""
    ensure_application()
    size = size or Size.of(figure)
    content = {"png": _png, "svg": _svg, "pdf": _pdf}[format](figure, size)
    return content, font_warnings(characters_in(figure))


def picture(figure: Figure, size: Size) -> QImage:
    return figure_image(figure, size.pixels, size.dpi / PIXELS_PER_INCH)


def png_bytes(image: QImage) -> bytes:
    buffer = QBuffer()
    buffer.open(QIODevice.OpenModeFlag.WriteOnly)
    QImageWriter(buffer, b"png").write(image)
    return bytes(buffer.data().data())


def _png(figure: Figure, size: Size) -> bytes:
    return png_bytes(picture(figure, size))


def _svg(figure: Figure, size: Size) -> bytes:
    buffer, generator, area = QBuffer(), QSvgGenerator(), QRectF(0, 0, size.pixels.width(), size.pixels.height())
    generator.setOutputDevice(buffer)
    generator.setResolution(PIXELS_PER_INCH)
    generator.setSize(size.pixels)
    generator.setViewBox(area)
    generator.setTitle(one_line(figure.title))
    generator.setDescription(one_line(figure.note))
    with QPainter(generator) as painter:
        paint_figure(figure, painter, area)
    # SVG embeds no fonts, and a reader that lacks ours would otherwise fall back on a serif one.
    named = f'font-family="{font_family()}'.encode()
    return bytes(buffer.data().data()).replace(named + b'"', named + b', Arial, sans-serif"')


def _pdf(figure: Figure, size: Size) -> bytes:
    from pcadesk.export.pdf.writer import bytes_of, painted_pdf

    area = QRectF(0, 0, size.pixels.width(), size.pixels.height())
    pages = [lambda painter: paint_figure(figure, painter, area)]
    return bytes_of(painted_pdf(pages, area.size(), figure.title, characters_in(figure)))
