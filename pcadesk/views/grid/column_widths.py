"""How wide each column of the grid is."""

from PySide6.QtGui import QFontMetrics

from pcadesk.model.data.cells import shown_text
from pcadesk.model.data.dataset import Column, Role
from pcadesk.views.grid.colours import PADDING
from pcadesk.views.grid.headers import ColumnHeader

NARROWEST, USUAL, WIDEST = 64, 88, 260
MAX_FITTED = 150
"""The columns beyond these, as in a spectrum, all take the width of the last."""
SAMPLED_ROWS = 40


class ColumnWidths:
    """Columns fit their contents until the user drags them. Widths go by name, so they move with the column."""

    def __init__(self, header: ColumnHeader) -> None:
        self._header = header
        self._fitted: dict[tuple[Column, Role], int] = {}
        self._dragged: dict[str, int] = {}
        self._applying = False
        header.setDefaultSectionSize(USUAL)
        header.sectionResized.connect(self._remember)
        header.sectionHandleDoubleClicked.connect(self._refit)

    def refit(self) -> None:
        self._fitted = {}
        self.apply()

    def forget(self) -> None:
        self._dragged = {}

    def apply(self) -> None:
        header, sheet = self._header, self._header.sheet
        columns, count_before = sheet.dataset.columns, len(self._fitted)
        keys = [(column, sheet.roles[column.name]) for column in columns[:MAX_FITTED]]
        self._fitted = {key: self._fitted.get(key) or self._fit(key[0]) for key in keys}
        widths = [self._dragged.get(column.name, width) for (column, _), width in self._fitted.items()]
        usual = self._fitted[keys[-1]] if len(columns) > MAX_FITTED else USUAL
        self._applying = True
        if usual != header.defaultSectionSize():
            header.setDefaultSectionSize(usual)
        for index, width in enumerate(widths + [usual] * (count_before - len(widths))):
            header.resizeSection(index, width)
        self._applying = False

    def _fit(self, column: Column) -> int:
        sample = self._header.sheet.painted(column, slice(None, None, len(column.values) // SAMPLED_ROWS + 1))
        longest = sorted((shown_text(value, ".")[:WIDEST] for value in sample), key=len)[-3:]
        cells = max(map(QFontMetrics(self._header.inks.font).horizontalAdvance, longest), default=0) + 3 * PADDING
        return min(max(cells, self._header.heading_width(column), NARROWEST), WIDEST)

    def _remember(self, index: int, _before: int, width: int) -> None:
        if not self._applying and index < len(columns := self._header.sheet.dataset.columns):
            self._dragged[columns[index].name] = width

    def _refit(self, index: int) -> None:
        if index < len(columns := self._header.sheet.dataset.columns):
            self._header.resizeSection(index, self._fit(columns[index]))
