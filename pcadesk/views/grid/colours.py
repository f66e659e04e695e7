"""The grid's colours and fonts, made once for each theme."""

from PySide6.QtGui import QColor, QFont

from pcadesk.model.data.dataset import RowRole
from pcadesk.plotting.theme import Theme, mix

PADDING = 7


class GridStyle:
    def __init__(self, theme: Theme, font: QFont) -> None:
        self.background = QColor(theme.background)
        self.header = QColor(theme.window)
        self.text = QColor(theme.text)
        self.muted = QColor(theme.muted_text)
        self.rule = QColor(theme.rule)
        self.line = QColor(mix(theme.grid, theme.rule, 0.4))
        self.accent = QColor(theme.accent)
        self.missing = _translucent(theme.contrast, 0.16)
        self.selected = _translucent(theme.accent, 0.2)
        self.excluded = _translucent(theme.neutral, 0.14)
        self.editor_style = (
            f"QLineEdit {{ background: {theme.background}; color: {theme.text}; border: 2px solid {theme.accent};"
            f" border-radius: 0; padding: 0 {PADDING - 4}px; min-height: 0; }}"
        )

        self.font = QFont(font)
        self.font.setFeature(QFont.Tag("tnum"), 1)
        struck, italic, self.tag_font = QFont(self.font), QFont(self.font), QFont(font)
        struck.setStrikeOut(True)
        italic.setItalic(True)
        self.tag_font.setItalic(True)
        self.row_fonts = {
            RowRole.ACTIVE: self.font,
            RowRole.EXCLUDED: struck,
            RowRole.SUPPLEMENTARY: italic,
            RowRole.FILTERED: self.font,
        }
        self.row_pens = {
            RowRole.ACTIVE: self.text,
            RowRole.EXCLUDED: QColor(theme.neutral),
            RowRole.SUPPLEMENTARY: self.accent,
            RowRole.FILTERED: QColor(theme.neutral),
        }


def _translucent(colour: str, opacity: float) -> QColor:
    ink = QColor(colour)
    ink.setAlphaF(opacity)
    return ink
