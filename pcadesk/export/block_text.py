"""A block of cells as the text that spreadsheets exchange through the clipboard, there and back."""

import csv
import io
from collections.abc import Iterable, Sequence
from itertools import islice

import numpy as np

from pcadesk.export.text import guarded
from pcadesk.i18n import tr
from pcadesk.model.data.cells import Block, exact_text
from pcadesk.numerics.arrays import Cells
from pcadesk.progress import checkpoint, steps

CELLS_AT_ONCE = 2_000
ROWS_AT_ONCE = 500


def block_text(block: Block, decimal: str, names: Sequence[str] = ()) -> str:
    """Tab-separated, with every digit, and quoted as spreadsheets do."""

    def cell_texts(cells: Cells) -> list[str]:
        values = cells.tolist()
        return [exact_text(each, decimal) for each in values] if cells.dtype.kind == "f" else [*map(guarded, values)]

    def lines(columns: list[list[str]]) -> str:
        text = io.StringIO()
        # The writer would quote the one cell of a row that is blank.
        rows = (row if row != ("",) else () for row in zip(*columns, strict=True))
        csv.writer(text, "excel-tab", lineterminator="\n").writerows(rows)
        return text.getvalue()

    step = max(1, CELLS_AT_ONCE // len(block))
    starts = steps(tr("Copying"), range(0, len(block[0]), step))
    body = (lines([cell_texts(cells[start : start + step]) for cells in block]) for start in starts)
    return "".join([lines([[guarded(name)] for name in names]), *body])


def text_block(text: str) -> Block:
    """Short rows are filled with blanks."""
    try:
        return _columns(csv.reader(io.StringIO(text, newline=None), "excel-tab", strict=True), len(text))
    except csv.Error:
        # Quotes that do not pair off are part of the text, as in 5" or "Bud" Smith.
        return _columns((line.split("\t") for line in io.StringIO(text, newline=None)), len(text))


def unescape_formula(text: str) -> str:
    return text[1:] if text.startswith("'") and guarded(text[1:]) == text else text


def _columns(rows: Iterable[list[str]], length: int) -> Block:
    parts, read, rows = [], 0, iter(rows)
    while batch := list(islice(rows, ROWS_AT_ONCE)):
        checkpoint(tr("Pasting"), read / length)
        part = np.full((len(batch), max(1, *map(len, batch))), "", object)
        for cells, row in zip(part, batch, strict=True):
            cells[: len(row)] = [unescape_formula(cell.strip()) for cell in row]
            read += sum(map(len, row))
        parts.append(part)
    return [
        np.concatenate([part[:, index] if index < part.shape[1] else np.full(len(part), "", object) for part in parts])
        for index in steps(tr("Pasting"), range(max((part.shape[1] for part in parts), default=0)))
    ]
