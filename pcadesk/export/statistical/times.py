"""Dates and times, which a table holds as ISO text, as the counts that SPSS and Stata store."""

import re

import numpy as np

from pcadesk.export.statistical.formats import Format
from pcadesk.files.formats.dates import Clock
from pcadesk.model.data.codes import factorize
from pcadesk.numerics.arrays import Cells, Floats

_DATE, _SECONDS = r"\d{4}-\d\d-\d\d", r"[0-5]\d:[0-5]\d(\.\d{1,3})?"
_PATTERNS = {"date": _DATE, "moment": rf"{_DATE}([ T]\d\d:{_SECONDS})?", "duration": rf"-?[0-9]{{2,9}}:{_SECONDS}"}


def time_counts(texts: Cells, format: Format) -> tuple[Floats, str] | None:
    """The counts and their display format; None unless every cell is blank or a time of one kind."""
    distinct, at = factorize(texts)
    filled = distinct != ""
    cells = distinct[filled].tolist()
    kinds = (kind for kind, pattern in _PATTERNS.items() if all(re.fullmatch(pattern, cell) for cell in cells))
    if not cells or (kind := next(kinds, None)) is None:
        return None
    display_format, clock = format.times[kind]
    counts = np.full(len(distinct), np.nan)
    try:
        counts[filled] = _milliseconds(cells, clock) / (1000 * (clock.seconds or 1))
    except ValueError:  # Such as 2024-13-45.
        return None
    return counts[at], display_format


def _milliseconds(cells: list[str], clock: Clock) -> Floats:
    if clock.epoch:
        return np.asarray((np.array(cells, "datetime64[ms]") - np.datetime64(clock.epoch)).astype(float))
    parts = np.array([cell.removeprefix("-").split(":") for cell in cells], float)
    return np.asarray(np.rint(parts @ [3_600_000, 60_000, 1000]) * [-1 if cell[0] == "-" else 1 for cell in cells])
