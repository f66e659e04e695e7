"""When a result is offered or printed, and how large it can be."""

from pcadesk.model.analysis.solution import Solution
from pcadesk.model.notices import NotApplicableError
from pcadesk.model.topics.outliers import Outliers
from pcadesk.results.entry import Condition

MAX_PRINTED = 60
"""Of the rows or variables in a table of the default report."""


def has_rows(solution: Solution) -> bool:
    return solution.has_rows


def has_plane(solution: Solution) -> bool:
    return solution.count > 1


def rotated(solution: Solution) -> bool:
    return solution.is_rotated


def oblique(solution: Solution) -> bool:
    return solution.is_oblique


def grouped(solution: Solution) -> bool:
    return solution.has_rows and solution.roles.group is not None


def supplemented(solution: Solution) -> bool:
    return bool(solution.roles.supplementary)


def regressed(solution: Solution) -> bool:
    return solution.roles.response is not None


def ranked(solution: Solution) -> bool:
    return solution.options.rank


def of_new_rows(solution: Solution) -> bool:
    return solution.new_rows is not None


def few_variables(solution: Solution) -> bool:
    return len(solution.variables) <= MAX_PRINTED


def few_rows(solution: Solution) -> bool:
    return len(solution.dataset) <= MAX_PRINTED


def few_unrotated(solution: Solution) -> bool:
    return few_variables(solution) and not solution.is_rotated


def few_and_reduced(solution: Solution) -> bool:
    return few_variables(solution) and solution.count < solution.spectrum.rank


def plane_falls_short(solution: Solution) -> bool:
    """The loading plot alone cannot show the solution."""
    return solution.count != 2 or not few_variables(solution)


def rotated_in_plane(solution: Solution) -> bool:
    return solution.is_rotated and solution.count == 2


def stepwise(solution: Solution) -> bool:
    return regressed(solution) and solution.options.regress_on == "significant"


def ordinary_stepwise(solution: Solution) -> bool:
    return regressed(solution) and solution.options.ordinary_on == "significant"


def rankable(solution: Solution) -> bool:
    """The tab offers to switch the ranking on, which new rows cannot do."""
    return ranked(solution) or not solution.new_rows


def rows_set_aside(solution: Solution) -> bool:
    return solution.has_rows and len(solution.sample.cases) - len(solution.sample.incomplete_rows) < len(
        solution.project.dataset
    )


def has_outliers(solution: Solution) -> bool:
    try:
        return len(Outliers(solution).outlying) > 0
    except NotApplicableError:
        return False


def data_cells(solution: Solution) -> int:
    return len(solution.dataset) * len(solution.variables)


def matrix_cells(solution: Solution) -> int:
    return len(solution.variables) ** 2


def score_cells(solution: Solution) -> int:
    return len(solution.dataset) * solution.count


NEEDS: dict[Condition, str] = {
    has_rows: "rows of data, not their matrix",
    has_plane: "at least two components",
    rotated: "a rotation of at least two components",
    oblique: "an oblique rotation (promax, oblimin or geomin) of at least two components",
    grouped: "a group column",
    supplemented: "a supplementary variable",
    regressed: "a response",
    ranked: "the ranking switched on",
    rankable: "an analysis that was saved with a ranking",
    stepwise: "a response, regressed on the significant components",
    ordinary_stepwise: "a response, with least squares on the significant variables",
    rows_set_aside: "a row that was left out or filled",
}
"""What to tell someone who asks for a result that is not on offer."""
