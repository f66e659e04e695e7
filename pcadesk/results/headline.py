"""What the results are, in one line."""

from pcadesk.model.analysis.solution import Solution
from pcadesk.phrases import counted
from pcadesk.results.common import MATRIX_NAMES
from pcadesk.results.types.formatting import percent


def headline(solution: Solution) -> str:
    share = percent(solution.retained_share)
    parts = (
        _rows(solution),
        counted(len(solution.variables), "variable"),
        MATRIX_NAMES[solution.options.matrix],
        f"{counted(solution.count, 'component')} ({share})",
        rotation_name(solution),
    )
    return " · ".join(parts)


def rotation_name(solution: Solution) -> str:
    steps = [solution.options.rotation] * bool(solution.optimum) + ["turned by hand"] * bool(solution.turns)
    return ", ".join(steps) or "unrotated"


def _rows(solution: Solution) -> str:
    if not solution.has_rows:
        return "Matrix" if solution.size is None else f"Matrix of {counted(int(solution.size), 'observation')}"
    used, total = len(solution.sample.cases), len(solution.project.dataset)
    return counted(used, "row") if used == total else f"{used:,} of {total:,} rows"
