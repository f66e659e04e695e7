"""Curves over a common axis, in pixels and with no more points than the pixels can show."""

import numpy as np

from pcadesk.numerics.arrays import Flags, Floats, Integers
from pcadesk.plotting.geometry.frame import Frame

_GRAIN = 8
"""Steps to a pixel. Finer than any printer's dots, and it keeps the numbers in PDF and SVG files short."""


def reaching(across: Floats, left: float, right: float) -> slice:
    """Of rising pixel positions, those between the two and the next on either side."""
    first, last = np.searchsorted(across, [left, right])
    return slice(max(int(first) - 1, 0), int(last) + 1)


def pixel_runs(pixels: Floats) -> Integers:
    """Where each run of values within one pixel starts."""
    return np.flatnonzero(np.diff(np.floor(pixels), prepend=np.inf))


def traces(frame: Frame, x: Floats, y: Floats) -> tuple[Floats, Floats]:
    """The pixels across, and for each row of `y` those down, of the part in view. `x` runs from left to right."""
    across = frame.across(x)
    in_view = reaching(across, frame.rect.left(), frame.rect.right())
    across, down = across[in_view], frame.down(y[:, in_view])
    if len(across) > 2 * frame.rect.width():
        across, down = _extremes_by_column(across, down)
    return np.round(across * _GRAIN) / _GRAIN, np.round(down * _GRAIN) / _GRAIN


def _extremes_by_column(across: Floats, down: Floats) -> tuple[Floats, Floats]:
    """Two points for each column of pixels, at its least and greatest value, in the direction of travel."""
    starts = pixel_runs(across)
    ends = np.append(starts[1:], len(across)) - 1
    least, greatest = np.fmin.reduceat(down, starts, axis=1), np.fmax.reduceat(down, starts, axis=1)
    pairs = np.where(down[:, starts] <= down[:, ends], [least, greatest], [greatest, least])
    return np.column_stack([across[starts], across[ends]]).ravel(), np.moveaxis(pairs, 0, 2).reshape(len(down), -1)


def lone_points(down: Floats) -> Flags:
    """Those with a break or an end on both sides, which no line shows."""
    known = np.pad(np.isfinite(down), 1)
    lone: Flags = known[1:-1] & ~known[:-2] & ~known[2:]
    return lone


def heights_at(across: Floats, y: Floats, pixels: Floats) -> Floats:
    """Each row of `y` between its points, at these pixels across; NaN past its ends and in its breaks."""
    after = np.searchsorted(across, pixels).clip(1, len(across) - 1)
    share = (pixels - across[after - 1]) / (across[after] - across[after - 1])
    share[(share < 0) | (share > 1)] = np.nan
    before = y[:, after - 1]
    heights: Floats = before + share * (y[:, after] - before)
    return heights
