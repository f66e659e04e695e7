"""Regions of cells, and cells as text."""

from dataclasses import dataclass

import numpy as np

from pcadesk.model.data.dataset import Dataset, cell_text
from pcadesk.numerics.arrays import Cells, Flags, Integers

Block = list[Cells]
"""Cells on their way in or out of the sheet: an array for each column, of numbers or of text."""


@dataclass(frozen=True, eq=False)
class Region:
    """Some rows by some columns. Either may lie beyond the data, in the sheet's spare cells."""

    rows: Integers
    """Positions in the dataset, in the order shown."""
    columns: Integers

    @property
    def size(self) -> int:
        return len(self.rows) * len(self.columns)

    def within(self, dataset: Dataset) -> "Region":
        return Region(self.rows[self.rows < len(dataset)], self.columns[self.columns < len(dataset.columns)])


@dataclass(frozen=True, eq=False)
class Entry:
    """Cells on their way into some rows of a column. A single cell fills them all."""

    column: str
    rows: Integers
    cells: Cells

    def where(self, chosen: Flags) -> "Entry":
        return Entry(self.column, self.rows[chosen], self.cells if len(self.cells) == 1 else self.cells[chosen])


def shown_text(value: float | str, decimal: str) -> str:
    """A cell to the 15 digits that a float is sure to hold, so that 0.1 + 0.2 reads 0.3."""
    if isinstance(value, str) or value != value or value.is_integer():
        return exact_text(value, decimal)
    return f"{value:.15g}".replace(".", decimal)


def exact_text(value: float | str, decimal: str) -> str:
    return value if isinstance(value, str) else cell_text(value).replace(".", decimal)


def text_cells(texts: list[str]) -> Cells:
    return np.array(texts, dtype=object)
