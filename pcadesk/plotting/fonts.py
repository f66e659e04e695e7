"""The bundled typeface, so that figures and reports are set alike on every machine."""

from functools import cache

from PySide6.QtGui import QFontDatabase

from pcadesk.assets import resource


@cache
def font_family() -> str:
    """Register Open Sans with the running Qt application and return its family name."""
    for path in sorted(resource("fonts").glob("*.ttf")):
        QFontDatabase.addApplicationFont(str(path))
    return "Open Sans"
