"""How likely it is that a row adds up other rows by chance. Arrays have a row for each of the table's columns."""

from math import comb

import numpy as np

from pcadesk.numerics.arrays import Floats, Integers

_SAMPLE_COLUMNS = 12
_SAMPLE_ROWS = 200
_STEPS = 10.0 ** np.arange(3, -7, -1)
_STORED_PRECISION = 2e-7
"""Some formats store numbers in single precision."""


def sample_columns(columns: Integers) -> Integers:
    """A few columns, spread over the table, in which sums are checked."""
    return columns[:: -(-len(columns) // _SAMPLE_COLUMNS)]


def chance_of_sum(own: Floats, members: Floats) -> float:
    """1 unless `own` is the sum of the members in two columns or more. The rest may be rates and averages."""
    sizes = np.abs(np.nan_to_num(members))
    # A row that equals one member, where the others are gaps or next to nothing, shows no adding.
    added = np.minimum(sizes.sum(axis=1) - sizes.max(axis=1), np.abs(own))
    step = _printed_step(own, members)
    # The members' rounding errors add up, to three standard deviations at most.
    tolerance = step * np.sqrt(0.75 * (np.count_nonzero(sizes, axis=1) + 1))
    return _chance(np.abs(own - np.nansum(members, axis=1)), tolerance, step, added)


def chance_of_mean(own: Floats, members: Floats) -> float:
    """The same for the mean, which ordinary rows lie close to."""
    known = np.maximum(np.count_nonzero(~np.isnan(members), axis=1), 1)
    means = np.nansum(members, axis=1) / known
    spread = np.nansum(np.abs(members - means[:, None]), axis=1) / known
    step = _printed_step(own, members)
    return _chance(np.abs(own - means), _printed_step(own, members[:, :0]), step, 2 * spread)


def _chance(errors: Floats, tolerance: Floats, step: Floats, reach: Floats) -> float:
    """A column's chance is the width of its miss, as a share of how far it could have missed."""
    widths = 2 * errors + step
    agree = (errors <= tolerance) & (widths < reach)
    # Columns that repeat each other count once.
    shares = np.unique(np.column_stack([widths, reach])[agree], axis=0)
    if len(shares) < 2:
        return 1.0
    return min(float(np.prod(shares[:, 0] / shares[:, 1])) * comb(len(errors), int(agree.sum())), 1.0)


def _printed_step(own: Floats, members: Floats) -> Floats:
    """The unit of each column's last digit."""
    values = np.nan_to_num(np.column_stack([own, members[:, :_SAMPLE_ROWS]]))
    units = values / _STEPS[:, None, None]
    fits = (np.abs(units - np.round(units)) <= _STORED_PRECISION * np.abs(units)).all(axis=2)
    return np.asarray(np.maximum((fits * _STEPS[:, None]).max(axis=0), _STORED_PRECISION * np.abs(values[:, 0])))
