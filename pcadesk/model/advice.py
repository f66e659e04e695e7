"""The notices that take longer than the analysis itself, and so follow it."""

from pcadesk.model.notices import Notice
from pcadesk.model.solution import Solution


def advice(solution: Solution) -> tuple[Notice, ...]:
    return ()
