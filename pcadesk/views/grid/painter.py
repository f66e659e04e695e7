"""Paints a page of cells in one pass: several times faster than a delegate, which Qt asks about each cell."""

from PySide6.QtCore import QLine, QRect, Qt
from PySide6.QtGui import QFontMetrics, QPainter
from PySide6.QtWidgets import QHeaderView

from pcadesk.model.data.cells import shown_text
from pcadesk.model.data.dataset import Role, RowRole
from pcadesk.numerics.arrays import Flags
from pcadesk.views.grid.colours import PADDING, GridStyle
from pcadesk.views.grid.model import GridModel

MAX_SHOWN_LENGTH = 500


class Sections:
    """The rows or columns in view, with the pixel at which each starts and its size."""

    def __init__(self, header: QHeaderView, extent: int) -> None:
        first, last = header.logicalIndexAt(0), header.logicalIndexAt(extent - 1)
        self.indices = range(max(first, 0), header.count() if last < 0 else last + 1)
        self.spans = [(header.sectionViewportPosition(index), header.sectionSize(index)) for index in self.indices]
        self.end = sum(self.spans[-1])


def paint_page(
    painter: QPainter, model: GridModel, inks: GridStyle, rows: Sections, columns: Sections, selected: Flags
) -> None:
    painter.fillRect(painter.viewport(), inks.background)
    dataset = model.dataset
    data_width = sum(width for _, width in columns.spans[: max(len(dataset.columns) - columns.indices.start, 0)])
    for row, (top, height), flags in zip(rows.indices, rows.spans, selected.tolist(), strict=True):
        if model.row_role(row) in (RowRole.EXCLUDED, RowRole.FILTERED):
            painter.fillRect(columns.spans[0][0], top, data_width, height, inks.excluded)
        if all(flags):
            painter.fillRect(0, top, columns.end, height, inks.selected)
        elif any(flags):
            for (left, width), is_selected in zip(columns.spans, flags, strict=True):
                if is_selected:
                    painter.fillRect(left, top, width, height, inks.selected)
    painter.setPen(inks.line)
    painter.drawLines([QLine(0, top + height - 1, columns.end, top + height - 1) for top, height in rows.spans])
    painter.drawLines([QLine(left + width - 1, 0, left + width - 1, rows.end) for left, width in columns.spans])
    _paint_values(painter, model, inks, rows, columns)


def paint_cursor(painter: QPainter, inks: GridStyle, cell: QRect, has_focus: bool) -> None:
    painter.setPen(inks.accent if has_focus else inks.rule)
    painter.drawRect(cell.adjusted(-1, -1, -1, -1))
    painter.drawRect(cell.adjusted(0, 0, -2, -2))


def _paint_values(painter: QPainter, model: GridModel, inks: GridStyle, rows: Sections, columns: Sections) -> None:
    dataset, metrics = model.dataset, QFontMetrics(inks.font)
    positions = model.positions(rows.indices.start, min(rows.indices.stop, len(dataset)))
    row_roles = [RowRole(role) for role in dataset.row_roles[positions].tolist()]
    baseline = (rows.spans[0][1] - 1 - metrics.height()) // 2 + metrics.ascent()
    shown = dataset.columns[columns.indices.start : columns.indices.stop]
    for column, (left, width) in zip(shown, columns.spans, strict=False):
        unused, inked = model.roles[column.name] is Role.IGNORED, None
        for value, role, (top, height) in zip(model.painted(column, positions), row_roles, rows.spans, strict=False):
            if value != value or value == "":
                if not model.is_matrix:
                    painter.fillRect(left, top, width - 1, height - 1, inks.missing)
                    painter.fillRect(left + width // 2 - 3, top + height // 2, 6, 1, inks.muted)
                continue
            if role is not inked:
                painter.setFont(inks.row_fonts[inked := role])
                painter.setPen(inks.muted if unused and role is RowRole.ACTIVE else inks.row_pens[role])
            if isinstance(value, str):
                line = value[:MAX_SHOWN_LENGTH].replace("\n", " ")
                text = metrics.elidedText(line, Qt.TextElideMode.ElideRight, width - 2 * PADDING)
                painter.drawText(left + PADDING, top + baseline, text)
            else:
                text, advance = _fitted(value, model.decimal, metrics, width - 2 * PADDING)
                painter.drawText(left + width - PADDING - advance, top + baseline, text)


def _fitted(value: float, decimal: str, metrics: QFontMetrics, room: int) -> tuple[str, int]:
    """A number and its width. One too wide is rounded, as in a spreadsheet: cut short, it would read as another."""
    text = shown_text(value, decimal)
    advance = metrics.horizontalAdvance(text)
    digits = len(text) * room // advance
    while advance > room and text != "#":
        text = f"{value:.{digits}g}".replace(".", decimal) if digits > 0 else "#"
        advance, digits = metrics.horizontalAdvance(text), digits - 1
    return text, advance
