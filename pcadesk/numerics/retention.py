"""Rules for how many components to keep."""

import numpy as np

from pcadesk.i18n import tr
from pcadesk.numerics.arrays import Floats
from pcadesk.progress import steps

SLACK = 1e-10
"""A relative margin, so that rounding never decides a tie."""


def leading_above(values: Floats, limits: Floats) -> int:
    """How many eigenvalues beat their limits before the first that fails."""
    shared = min(len(values), len(limits))
    return int(np.cumprod(values[:shared] > limits[:shared] * (1 + SLACK)).sum())


def broken_stick(trace: float, variables: int) -> Floats:
    """The expected pieces, longest first, of a stick broken at random."""
    return np.cumsum(1 / np.arange(variables, 0, -1))[::-1] * trace / variables


def reaching(values: Floats, trace: float, share: float) -> int:
    """The fewest components that hold a share of the variance."""
    return int((np.cumsum(values[values > 0]) < share * trace * (1 - SLACK)).sum()) + 1


def average_partials(matrix: Floats, loadings: Floats) -> Floats:
    """Velicer's mean squared partial correlation after removing 0, 1, 2 ... components, while it is defined."""
    variables = len(matrix)
    residual, averages = matrix.copy(), []
    for column in steps(tr("Velicer’s MAP"), [np.zeros(variables), *loadings.T]):
        residual -= np.outer(column, column)
        left = residual.diagonal()
        if (left <= SLACK * matrix.diagonal()).any():
            break
        averages.append(((1 / left) @ residual**2 @ (1 / left) - variables) / (variables * (variables - 1)))
    return np.array(averages)
