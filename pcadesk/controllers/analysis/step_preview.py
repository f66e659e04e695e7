"""What a step would make of a table, for its dialog. Nothing here touches a widget."""

from dataclasses import replace

import numpy as np

from pcadesk.i18n import tr, trn
from pcadesk.model.data.dataset import Dataset, RowRole
from pcadesk.model.steps.step import Step
from pcadesk.numerics.arrays import Integers

PREVIEW_ROWS = 50


def preview(step: Step | None, before: Dataset) -> tuple[str, Dataset]:
    """A sentence on the size of the result, and its first rows. Without a step, the table as it is."""
    after = step.apply(before) if step else before
    kept = _kept(after)
    if step is None:
        text = ""
    elif after.columns == before.columns:
        text = trn("Keeps {kept} of {count} row.", "Keeps {kept} of {count} rows.", len(_kept(before)), kept=len(kept))
    else:
        rows = trn("{count} row", "{count} rows", len(kept))
        columns = trn("{count} column", "{count} columns", len(after.columns))
        text = tr("Gives {rows} × {columns}.", rows=rows, columns=columns)
    first = kept[:PREVIEW_ROWS]
    shortened = tuple(replace(column, values=column.values[first]) for column in after.columns)
    return text, Dataset(shortened, after.numbers[first], after.row_roles[first])


def _kept(dataset: Dataset) -> Integers:
    return np.flatnonzero(dataset.row_roles != RowRole.FILTERED)
