"""Telling measurements from numbers that only count, date or identify the rows."""

import re

import numpy as np

from pcadesk.files import notices
from pcadesk.files.grid.grid import Grid
from pcadesk.files.layout.draft import Draft, Finding
from pcadesk.numerics.arrays import Cells, Flags, Floats, Integers

_IDENTIFIER = re.compile(
    r"(?i:(^|[\W_])(id|ids|uid|zip|zipcode|postcode|plz|fips|код)\d?$|^id[\W_]|(^|[\W_])(postal|zip|area|country|region).?code$"
    r"|^(case|row|subj|subject|user|resp|patient|record|sample|student|customer)_?id$|^code$|编号|序号|番号|代码)|[a-z](ID|Id)$"
)
# These can name a measurement too, so the values must also be distinct.
_SERIAL = re.compile(
    r"(^|[\W_])(no|nr|num|number|code|key)\.?$|^(#|№.*|n°|index|idx|row|obs|case|seq|serial|record|subject|participant"
    r"|respondent|patient|sample|nummer|номер|unnamed: 0|\.\.\.1)$",
    re.IGNORECASE,
)
_DATE = re.compile(r"year|yr|jahr|année|año|ano|anno|год|年份?|年度|date|datum|timestamp", re.IGNORECASE)
_AXIS = re.compile(r"(t|time|elapsed( time)?|zeit|temps|wavelength|wavenumber)( ?[(\[/].*|_m?s)?", re.IGNORECASE)
# What Qualtrics records about each response, ahead of the answers.
_RESPONSE_DETAILS = ("Status", "Progress", "Duration (in seconds)", "Finished", "LocationLatitude", "LocationLongitude")
_PADDED = re.compile(r"0[0-9]{2,}")
_SAMPLE = 20
_FIRST_DAY, _LAST_DAY = 1900_01_01, 2100_12_31


def identifier_columns(draft: Draft) -> Finding | None:
    """Numeric columns that count, date or identify the rows."""
    found = _find_identifiers(draft.grid, draft.headings, draft.measured, draft.cases)
    return draft.setting_aside(found, notices.IDENTIFIERS)


def _find_identifiers(grid: Grid, headings: list[str], numeric: Integers, cases: Flags) -> list[int]:
    rows = np.flatnonzero(cases)
    if "ResponseId" in headings and (details := [at for at in numeric.tolist() if headings[at] in _RESPONSE_DETAILS]):
        return [*details, *_find_identifiers(grid, headings, np.setdiff1d(numeric, details), cases)]
    top = grid.values[:, rows[:_SAMPLE]][numeric]
    whole = ((np.floor(top) == top) | np.isnan(top)).all(axis=1)
    counting = (top[:, 1:] == top[:, :-1] + 1).all(axis=1) & (len(rows) >= 3)
    if len(numeric) > 2 and numeric[0] == 0 and len(rows) > 4 and _is_index(grid.values[0], rows, headings):
        return [0, *_find_identifiers(grid, headings, numeric[1:], cases)]
    found = []
    for column, counts in zip(numeric[whole].tolist(), counting[whole].tolist(), strict=True):
        name, leading = headings[column], column == numeric[0]
        unnamed = leading and column == 0 and any(headings) and not name
        named = _IDENTIFIER.search(name) or _SERIAL.search(name) or _DATE.fullmatch(name)
        if not (counts or leading or named or _FIRST_DAY <= grid.values[column, rows[:1]].sum() <= _LAST_DAY):
            continue
        values = grid.values[column, rows]
        values = values[~np.isnan(values)]
        if len(values) < 2 or (np.floor(values) != values).any() or values.min() == values.max():
            continue
        # In a small table a dose or an age can run 1, 2, 3 by design, and it may be all there is to analyse.
        is_counter = counts and len(rows) >= (4 if leading else 10) and len(numeric) > 2
        if (
            (is_counter and (values[1:] == values[:-1] + 1).all())
            or _IDENTIFIER.search(name)
            or (_DATE.fullmatch(name) and values.min() >= 1000)
            or _are_days(values)
            or ((unnamed or _SERIAL.search(name)) and _is_serial(values, leading))
            or (leading and _is_padded(grid.texts(column, rows[:_SAMPLE])) and _is_serial(values, leading))
        ):
            found.append(column)
    return found


def _is_index(column: Floats, rows: Integers, headings: list[str]) -> bool:
    """Whether a first column is an instrument's axis, or the unnamed index that R and pandas write."""
    if headings[0] and not _AXIS.fullmatch(headings[0]):
        return False
    values = column[rows]
    steps = np.diff(values / 4)
    if headings[0]:
        return bool(steps[0] and np.allclose(steps, steps[0], rtol=0.01, atol=0))
    return any(headings) and bool((steps > 0).all() or (all(headings[1:]) and (np.floor(values) == values).all()))


def _are_days(values: Floats) -> bool:
    """Dates written as 20240131."""
    if len(values) < 4 or values.min() < _FIRST_DAY or values.max() > _LAST_DAY:
        return False
    months, days = np.divmod(values % 10_000, 100)
    return bool(((months >= 1) & (months <= 12) & (days >= 1) & (days <= 31)).all())


def _is_serial(values: Floats, leading: bool) -> bool:
    """Rising all the way; or, in the first column and with too many rows for chance, free of repeats."""
    if (values[1:] > values[:-1]).all():
        return leading or len(values) >= 6
    crowded = values.max() / 2 - values.min() / 2 < len(values) ** 2 / 8
    return bool(leading and (crowded or len(values) >= 30) and is_distinct(values))


def _is_padded(texts: Cells) -> bool:
    return any(_PADDED.fullmatch(text) for text in texts)


def is_distinct(values: Floats | Integers) -> bool:
    ordered = np.sort(values)
    return bool((ordered[1:] > ordered[:-1]).all())
