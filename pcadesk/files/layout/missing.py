"""Judging new rows by the rows of the analysis, since a few rows are too little evidence for the rules."""

from dataclasses import replace

import numpy as np

from pcadesk.files import notices
from pcadesk.files.layout.rules.missing_codes import NINES, about_codes, find_far_nines
from pcadesk.model.data.dataset import Dataset
from pcadesk.model.project import Project


def without_earlier_codes(new: Project, earlier: Dataset) -> Project:
    """A few new rows cannot show that -999 is far from a column's values, but the rows of the analysis can."""
    columns, erased = list(new.source.dataset.columns), {}
    codes: set[float] = set()
    for at, column in enumerate(columns):
        known = earlier.by_name.get(column.name)
        if known and known.is_numeric and column.is_numeric and np.isin(column.values, NINES).any():
            values = np.concatenate([known.values[earlier.scored], column.values])
            found = [code for code in find_far_nines(values) if code in column.values and code not in known.values]
            if found and not new.source.asked.keep_codes:
                is_code = np.isin(column.values, found)
                columns[at] = replace(column, values=np.where(is_code, np.nan, column.values))
                erased[column.name] = np.flatnonzero(is_code)
                codes.update(found)
    if not codes:
        return new
    said = (about_codes(notices.FAR_CODES, codes, erased), *new.source.notices)
    return new.with_source(dataset=replace(new.source.dataset, columns=tuple(columns)), notices=said)
