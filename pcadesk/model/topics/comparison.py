"""Sets another of the project's analyses beside the current one."""

from dataclasses import dataclass

import numpy as np

from pcadesk.errors import UserError
from pcadesk.i18n import tr
from pcadesk.model.analysis.original_units import directions
from pcadesk.model.analysis.solution import Solution
from pcadesk.model.edits.analyses import compared_analysis, switch_analysis
from pcadesk.model.notices import NotApplicableError
from pcadesk.model.topics.topic import topic
from pcadesk.numerics.arrays import Floats
from pcadesk.numerics.congruence import match

MIN_SHARED = 2


@dataclass(frozen=True, eq=False)
class Comparison:
    other: Solution
    partners: dict[int, int]
    """For each final component that has one, its match in the other analysis."""
    congruence: Floats
    """Tucker's φ of each final component with its match, whatever their signs; NaN if it has none."""


@topic
def comparison(solution: Solution) -> Comparison:
    if (name := compared_analysis(solution.project)) is None:
        raise NotApplicableError(tr("There is no other analysis to compare with. Duplicate this one, and change it."))
    other = Solution(switch_analysis(solution.project, name), solution.cache)
    try:
        theirs = _loadings(other)
    except UserError as error:
        raise NotApplicableError(
            tr("“{name}” has no results to compare with. {error}", name=name, error=error)
        ) from None
    ours = _loadings(solution)
    if len(shared := [name for name in ours if name in theirs]) < MIN_SHARED:
        return Comparison(other, {}, np.full(solution.count, np.nan))
    first, second = (np.array([loadings[name] for name in shared]) for loadings in (ours, theirs))
    (partners,), (likeness,) = match(first, second[np.newaxis])
    matched = {int(index): int(partners[index]) for index in np.flatnonzero(likeness)}
    return Comparison(other, matched, np.where(likeness != 0, np.abs(likeness), np.nan))


def _loadings(solution: Solution) -> dict[str, Floats]:
    """Of the variables as answered, so that reversing one makes no difference."""
    loadings = solution.shown.standard_loadings * directions(solution)[:, np.newaxis]
    return dict(zip(solution.variables, loadings, strict=True))
