"""The bundled typeface, so that figures and reports are set alike on every machine."""

from functools import cache

from PySide6.QtGui import QFont, QFontDatabase, QFontMetricsF

from pcadesk.assets import resource


@cache
def font_family() -> str:
    """Register Open Sans with the running Qt application and return its family name."""
    for path in sorted(resource("fonts").glob("*.ttf")):
        QFontDatabase.addApplicationFont(str(path))
    return "Open Sans"


@cache
def exact_font(pixels: int, bold: bool, italic: bool = False) -> QFont:
    """Sized in pixels and unhinted, so that text measures the same on any screen and on paper."""
    font = QFont(font_family())
    font.setPixelSize(pixels)
    font.setBold(bold)
    font.setItalic(italic)
    font.setHintingPreference(QFont.HintingPreference.PreferNoHinting)
    font.setStyleStrategy(QFont.StyleStrategy.NoSubpixelAntialias)
    return font


@cache
def exact_metrics(pixels: int, bold: bool, italic: bool = False) -> QFontMetricsF:
    return QFontMetricsF(exact_font(pixels, bold, italic))
