"""Clean skewed data, and a slip of unit to plant in them."""

import numpy as np

from tests.samples import factor_frame


def lognormal_frame(rows, seed):
    """Eight correlated variables whose logarithms have a standard deviation of 0.6."""
    frame = factor_frame(rows, 7, seed=seed)
    return np.exp(0.6 * (frame - frame.mean()) / frame.std())


def with_slip(frame):
    frame.loc["r5", "x3"] *= 100
    return frame
