"""SPSS, Stata and SAS files, with their variable labels, value labels and user-missing values."""

import re
from collections import Counter
from pathlib import Path
from typing import Any

import numpy as np
import pyreadstat

from pcadesk.files.formats.frames import as_cells
from pcadesk.files.grid.grid import Grid
from pcadesk.files.grid.limits import check_size
from pcadesk.i18n import listing
from pcadesk.model.notices import Level, Notice
from pcadesk.numerics.arrays import Cells

_RATING = re.compile(
    r"agree|satisf|never|rarely|often|always|very|somewhat|extremely|poor|excellent|likely|not at all|stimme|trifft"
    r"|sehr|accord|acuerdo|соглас|同意|满意",
    re.IGNORECASE,
)
_BATTERY = 3


def read_statistical(path: Path, kind: str, encoding: str | None) -> tuple[Grid, list[Notice]]:
    """`kind` is the format's usual suffix. The reader itself turns user-missing values into None."""
    read = getattr(pyreadstat, f"read_{kind}")
    options = {"output_format": "dict"} | ({"encoding": encoding} if encoding and kind != "por" else {})
    _, about = read(path, metadataonly=True, **options)
    check_size(about.number_columns, about.number_rows or 0, bytes_per_cell=50)
    data, about = read(path, **options)
    scales = Counter(tuple(labels.items()) for labels in about.variable_value_labels.values())
    columns, groups = [], []
    for name in about.column_names:
        cells = _cells(data.pop(name))
        labels = about.variable_value_labels.get(name, {})
        shared = scales[tuple(labels.items())] >= _BATTERY
        if (
            labels
            and cells.dtype.kind == "f"
            and not shared
            and _is_grouping(cells, labels, about.variable_measure.get(name))
        ):
            codes, at = np.unique(cells, return_inverse=True)
            cells = as_cells(labels.get(code) for code in codes.tolist())[at]
            groups.append(name)
        columns.append(cells)
    grid = Grid.of(about.column_names, columns)
    grid.named, grid.descriptions = True, [label or "" for label in about.column_labels]
    text = f"Read as categories, by their value labels: {listing(groups)}."
    return grid, [Notice(text, Level.INFO, columns=tuple(groups))] if groups else []


def _cells(values: list[Any]) -> Cells:
    first = next((value for value in values if value is not None), 0.0)
    return np.array(values, np.float64) if isinstance(first, int | float) else as_cells(values)


def _is_grouping(cells: Cells, labels: dict[float, str], measure: str | None) -> bool:
    """Whether labelled values are categories. The level of measurement is often left unset, so it is only a hint."""
    used = np.unique(cells[~np.isnan(cells)]).tolist()
    if not all(code in labels for code in used) or any(
        label[:1].isdigit() and label.strip().isdigit() for label in labels.values()
    ):
        return False
    if sum(_RATING.search(label) is not None for label in labels.values()) > 1:
        return False
    return measure not in ("ordinal", "scale") or len(labels) <= 2
