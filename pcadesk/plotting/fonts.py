"""The bundled typeface, so that figures and reports are set alike on every machine."""

from functools import cache

from PySide6.QtGui import QFont, QFontDatabase

from pcadesk.assets import resource


@cache
def font_family() -> str:
    """Register Noto Sans with the running Qt application and return its family name."""
    for path in sorted(resource("fonts").glob("*.ttf")):
        QFontDatabase.addApplicationFont(str(path))
    return "Noto Sans"


def figure_font(pixels: int, bold: bool = False) -> QFont:
    """Sized in pixels and unhinted, so that text measures the same on any screen and on paper."""
    font = QFont(font_family())
    font.setPixelSize(pixels)
    font.setBold(bold)
    font.setHintingPreference(QFont.HintingPreference.PreferNoHinting)
    return font
